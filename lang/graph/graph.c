// Building starts with every option unknown that -D does not give. Each time that the graph turns
// out to depend on some, they are fixed to their defaults and building starts again.
#include "lang/graph/graph.h"

#include "lang/base/effort.h"
#include "lang/check/scopes.h"
#include "lang/check/types.h"
#include "lang/graph/builder.h"
#include "lang/graph/constants.h"
#include "lang/graph/flatten.h"
#include "lang/graph/routes.h"
#include "lang/graph/schedule.h"

#include <string.h>

enum { PATIENCE = EFFORT(10000000), LARGEST_OUTLINE = 1 << 20 };

typedef struct Attempt {
  Builder builder;
  const Stream *top;
  const Given **defined; // for each option, what -D gives it, or NULL
  OptionSet fixed;       // the options that must be known
  int64_t patience;
  Graph *graph;
} Attempt;

static void report_unknown_option(Arena *arena, Diagnostics *diagnostics, const Stream *top,
                                  const char *name) {
  report_error(diagnostics, (Location){0}, "-D %s: '%s' has no parameter of that name", name,
               top->name);
  Suggestion suggestion = {.unknown = name};
  const char *names = "";
  FOR_EACH(parameter, top->parameters) {
    suggest(&suggestion, parameter->name);
    names = arena_format(arena, "%s%s%s", names, *names ? ", " : "", parameter->name);
  }
  if (suggestion.best)
    report_hint(diagnostics, "did you mean '%s'?", suggestion.best);
  else if (*names)
    report_hint(diagnostics, "its parameters are: %s", names);
}

static const Given **read_definitions(Arena *arena, Diagnostics *diagnostics, const Stream *top,
                                      const GraphRequest *request) {
  const Given **defined = NEW_ARRAY(arena, const Given *, top->parameters.count);
  FOR_EACH(definition, request->definitions) {
    const Variable *named = NULL;
    FOR_EACH(parameter, top->parameters)
      if (strcmp(parameter->name, definition.name) == 0)
        named = parameter;
    if (!named) {
      report_unknown_option(arena, diagnostics, top, definition.name);
      continue;
    }
    defined[named->slot] =
        type_can_be_given(named->type) ? request->read(arena, named->type, definition.value) : NULL;
    if (!defined[named->slot])
      report_error(diagnostics, named->location, "-D %s: '%s' is not a value of type %s",
                   definition.name, definition.value, type_name(arena, named->type));
  }
  return defined;
}

bool graph_check_definitions(Arena *arena, Diagnostics *diagnostics, const Stream *top,
                             const GraphRequest *request) {
  int errors = diagnostics_error_count(diagnostics);
  read_definitions(arena, diagnostics, top, request);
  return diagnostics_error_count(diagnostics) == errors;
}

// Checks that an option with no default can be left to the command line.
static void check_required(Attempt *attempt, const Variable *parameter, bool must_be_known) {
  Builder *builder = &attempt->builder;
  if (!type_can_be_given(parameter->type)) {
    report_error(builder->diagnostics, parameter->location,
                 "the option '%s' needs a default: no command line can give a value of type %s",
                 parameter->name, type_name(builder->arena, parameter->type));
  } else if (must_be_known) {
    report_error(builder->diagnostics, parameter->location,
                 "the option '%s' must be known at compile time: it decides a rate, a size in a "
                 "stream's type or the graph's shape",
                 parameter->name);
    report_hint(builder->diagnostics, "give it a default, or use -D %s=VALUE", parameter->name);
  } else {
    return;
  }
  machine_stop(builder->partial.machine);
}

// Where its type tells an unknown array's sizes, zeros stand in for it, so that it can be measured.
static bool make_outline(Machine *machine, const Variable *parameter, Value *value) {
  int32_t sizes[MAX_RANK];
  type_required_sizes(parameter->type, sizes);
  double elements = 1;
  for (int i = 0; i < type_rank(parameter->type); i++)
    elements *= sizes[i];
  if (parameter->type->kind != TYPE_ARRAY || elements == 0 || elements > LARGEST_OUTLINE)
    return false;
  value_replace(machine, value, evaluate_zero(machine, parameter->type, parameter->location));
  return true;
}

static Option bind_option(Attempt *attempt, Arguments arguments, const Variable *parameter) {
  Builder *builder = &attempt->builder;
  const Given *defined = attempt->defined[parameter->slot];
  OptionSet bit = option_bit(parameter->slot);
  Value *value = &arguments.slots[parameter->slot].value;
  Doubt *doubt = &arguments.doubts[parameter->slot];
  Option option = {.parameter = parameter, .is_fixed = defined || (attempt->fixed & bit)};
  if (defined)
    *value =
        given_to_value(builder->partial.machine, parameter->location, parameter->type, defined);
  else if (parameter->initial)
    arguments_take_default(builder, arguments, parameter);
  else
    check_required(attempt, parameter, option.is_fixed);

  if (option.is_fixed)
    partial_require(&builder->partial, doubt->contents);
  option.default_is_computed = doubt->contents != 0;
  option.is_required = !defined && !parameter->initial;
  if (!option.is_required && !option.default_is_computed && type_can_be_given(parameter->type))
    option.value = given_from_value(builder->arena, parameter->type, value);
  // What no command line can give is as known as its default.
  bool keeps_default = builder->request->fixes_lists && type_is_given_as_list(parameter->type);
  if (!type_can_be_given(parameter->type) || (keeps_default && option.value))
    option.is_fixed = !option.default_is_computed;
  else if (!option.is_fixed)
    *doubt = (Doubt){bit, make_outline(builder->partial.machine, parameter, value) ? 0 : bit};
  return option;
}

static void build_tree(void *context) {
  Attempt *attempt = context;
  Builder *builder = &attempt->builder;
  build_statics(builder, attempt->graph);
  Arguments arguments = arguments_create(builder, attempt->top);
  FOR_EACH(parameter, attempt->top->parameters)
    APPEND(builder->arena, attempt->graph->options, bind_option(attempt, arguments, parameter));
  Node *top = NEW(builder->arena, Node);
  top->stream = attempt->top;
  build_node(builder, top, arguments, NULL);
  attempt->graph->top = top;
}

static void report_fault(Diagnostics *diagnostics, const Fault *fault) {
  report_error(diagnostics, fault->location, "%s", fault->cause);
  if (fault->assertion.source)
    report_note(diagnostics, fault->assertion, "this is the assertion that failed");
  else if (fault->blame.source && (fault->blame.source != fault->location.source ||
                                   fault->blame.offset != fault->location.offset))
    report_note(diagnostics, fault->blame, "in the stream that is added here");
}

// Sets the graph's top if it gets that far. Returns the options that it found it must know.
static OptionSet make_attempt(Attempt *attempt) {
  Builder *builder = &attempt->builder;
  Machine machine;
  machine_init(&machine, NULL);
  builder->scratch = arena_create();
  builder->partial = (Partial){.machine = &machine, .uses = uses_create(builder->scratch)};
  attempt->patience = PATIENCE;
  builder->patience = attempt->fixed & SLOW_BIT ? NULL : &attempt->patience;
  builder->moves = moves_create(builder->scratch);
  builder->depth = builder->node_count = 0;
  *attempt->graph = (Graph){0};
  if (!machine_try(&machine, build_tree, attempt) && machine.fault.cause[0])
    report_fault(builder->diagnostics, &machine.fault);
  machine_destroy(&machine);
  arena_destroy(builder->scratch);
  builder->partial.machine = NULL;
  return builder->partial.to_fix;
}

const Graph *graph_build(Arena *arena, Diagnostics *diagnostics, Checker *checker,
                         const GraphRequest *request) {
  int errors = diagnostics_error_count(diagnostics);
  const Stream *top = check_top(checker, request->top);
  if (!top)
    return NULL;
  Graph *graph = NEW(arena, Graph);
  Attempt attempt = {.builder = {.arena = arena,
                                 .diagnostics = diagnostics,
                                 .checker = checker,
                                 .request = request},
                     .top = top,
                     .defined = read_definitions(arena, diagnostics, top, request),
                     .graph = graph};
  while (diagnostics_error_count(diagnostics) == errors) {
    OptionSet to_fix = make_attempt(&attempt);
    if (!to_fix)
      break;
    attempt.fixed |= to_fix;
  }
  if (!graph->top || diagnostics_error_count(diagnostics) != errors)
    return NULL;
  graph_flatten(arena, graph);
  return graph_route(arena, diagnostics, graph) && graph_schedule(arena, diagnostics, graph) ? graph
                                                                                             : NULL;
}
