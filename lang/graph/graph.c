// Building starts with every option unknown that -D does not give. Each time that the graph turns
// out to depend on some, they are fixed to their defaults and building starts again.
#include "lang/graph/graph.h"

#include "lang/base/effort.h"
#include "lang/check/scopes.h"
#include "lang/check/types.h"
#include "lang/eval/text.h"
#include "lang/graph/builder.h"
#include "lang/graph/constants.h"
#include "lang/graph/flatten.h"
#include "lang/graph/listing.h"
#include "lang/graph/routes.h"
#include "lang/graph/schedule.h"

#include <string.h>

enum { PATIENCE = EFFORT(10000000) };

typedef struct Attempt {
  Builder builder;
  const Stream *top;
  const char **defined; // for each option, what -D gives it, or NULL
  OptionSet fixed;      // the options that must be known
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

static const char **read_definitions(Arena *arena, Diagnostics *diagnostics, const Stream *top,
                                     const GraphRequest *request) {
  const char **defined = NEW_ARRAY(arena, const char *, top->parameters.count);
  FOR_EACH(definition, request->definitions) {
    const Variable *named = NULL;
    FOR_EACH(parameter, top->parameters)
      if (strcmp(parameter->name, definition.name) == 0)
        named = parameter;
    if (!named)
      report_unknown_option(arena, diagnostics, top, definition.name);
    else if (named->type->kind == TYPE_STRING ||
             listing_parse(arena, named->type, definition.value, &(Listing){0}))
      defined[named->slot] = definition.value;
    else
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

static bool fits_command_line(const Type *type) {
  return option_is_listed(type) || type->kind == TYPE_STRING;
}

// Checks that an option with no default can be left to the command line.
static void check_required(Attempt *attempt, const Variable *parameter, bool must_be_known) {
  Builder *builder = &attempt->builder;
  if (!fits_command_line(parameter->type)) {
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

static bool has_one_shape(const Type *type) {
  ListType list = option_list_type(type);
  return list.rank > 0 && list.sizes[0] && list.sizes[list.rank - 1];
}

static Option bind_option(Attempt *attempt, Arguments arguments, const Variable *parameter) {
  Builder *builder = &attempt->builder;
  const char *defined = attempt->defined[parameter->slot];
  OptionSet bit = option_bit(parameter->slot);
  Value *value = &arguments.slots[parameter->slot].value;
  Doubt *doubt = &arguments.doubts[parameter->slot];
  Option option = {.parameter = parameter, .is_fixed = defined || (attempt->fixed & bit)};
  Listing listing = {0};
  if (defined && parameter->type->kind == TYPE_STRING)
    *value = text_join(builder->partial.machine, defined, "");
  else if (defined && listing_parse(builder->arena, parameter->type, defined, &listing))
    *value = listing_value(builder->partial.machine, parameter->location, parameter->type, listing);
  else if (parameter->initial)
    arguments_take_default(builder, arguments, parameter);
  else
    check_required(attempt, parameter, option.is_fixed);

  if (option.is_fixed)
    partial_require(&builder->partial, doubt->contents);
  option.default_is_computed = doubt->contents != 0;
  if ((defined || parameter->initial) && !option.default_is_computed)
    option.value = constant_from_value(builder->arena, parameter->type, value);
  // What no command line can give is as known as its default.
  bool keeps_default = builder->request->fixes_lists && parameter->type->kind == TYPE_ARRAY;
  if (!fits_command_line(parameter->type) || (keeps_default && option.value))
    option.is_fixed = !option.default_is_computed;
  else if (!option.is_fixed)
    *doubt = (Doubt){bit, has_one_shape(parameter->type) ? 0 : bit};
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
