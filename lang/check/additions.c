#include "lang/check/additions.h"

#include "lang/check/calls.h"
#include "lang/check/construct.h"
#include "lang/check/conversions.h"
#include "lang/check/generics.h"
#include "lang/check/messages.h"
#include "lang/check/resolve.h"
#include "lang/check/scopes.h"
#include "lang/check/streams.h"
#include "lang/check/variants.h"

#include <string.h>

typedef struct Resolution {
  const Type *input;        // or NULL
  const Addition *addition; // NULL if it had errors
} Resolution;

struct PendingAdd {
  const Addition *settled; // where the input makes no difference
  Context adder;
  Name name;
  Entity *entity;
  TypeList types;     // as written, if they were
  ExprList arguments; // as match_arguments() gives them
  ExprList portals;
  Device device;
  LIST(Resolution) resolutions;
};

Entity *find_stream(Context *context, Name name) {
  Entity *entity = find_entity(context->names, ENTITY_STREAM, name.text);
  if (entity)
    return entity;
  if (strcmp(name.text, "ImageDisplay") == 0) {
    fail(context, name.location, "hsc opens no windows, so it has no ImageDisplay");
    report_hint(context->diagnostics, "write a picture with a FileWriter");
    return NULL;
  }
  fail(context, name.location, "unknown stream '%s'", name.text);
  Suggestion suggestion = {.unknown = name.text};
  suggest_entities(&suggestion, context->names, ENTITY_STREAM);
  hint_suggestion(context, &suggestion);
  if (!suggestion.best && !context->names->imports.count && !is_streamit(name.location))
    report_hint(context->diagnostics,
                "the library's filters need 'import image;' or 'import signal;' first");
  return NULL;
}

// Picks the instance and converts the arguments. Returns NULL after reporting errors.
static const Addition *resolve_addition(PendingAdd *add, const Type *input) {
  Context *context = &add->adder;
  const AstStream *ast = add->entity->declaration->stream;
  TypeList types = add->types;
  Inference inference = {add->name,      ast->generics, ast->parameters,
                         add->arguments, ast->input,    input};
  if (!infer_types(context, inference, &types))
    return NULL;
  int known = add->entity->streams.count;
  StreamInstance *instance =
      instantiate_stream(context->checker, add->entity, types, add->name.location);
  if (add->entity->streams.count > known)
    instance->first_adder = context->stream;
  if (instance->has_errors)
    return NULL;

  Addition *addition = NEW(context->arena, Addition);
  *addition = (Addition){&instance->stream, .arguments = computed_sizes(context->arena, types),
                         add->portals};
  FOR_EACH(argument, add->arguments) {
    const Variable *parameter = instance->stream.parameters.items[addition->arguments.count];
    APPEND(context->arena, addition->arguments,
           argument ? convert(context, argument, parameter->type) : NULL);
  }
  return any_poison(addition->arguments) ? NULL : addition;
}

static bool check_named_child(Context *context, const AstChild *child, PendingAdd *add) {
  const AstCall *call = &child->call;
  add->name = call->name;
  add->entity = find_stream(context, call->name);
  if (!add->entity)
    return false;
  const AstStream *stream = add->entity->declaration->stream;
  bool leaves_some = call->types.count < stream->generics.count;
  if ((!leaves_some && !check_type_count(context, call, stream->generics)) ||
      !resolve_types(context, call->types, &add->types) ||
      !match_arguments(context, call, stream->parameters, &add->arguments))
    return false;
  add->portals = check_portals(context, child->portals, add->entity);
  add->adder = *context;
  if (leaves_some && can_infer_from(stream->generics, stream->input))
    return true;
  add->settled = resolve_addition(add, NULL);
  return add->settled != NULL;
}

static bool check_placement(Context *context, const AstStmt *ast) {
  bool is_composite = context->role == ROLE_COMPOSITE;
  bool is_feedback = is_composite && context->stream->stream.kind == STREAM_FEEDBACKLOOP;
  if (ast->kind == AST_ADD ? is_composite && !is_feedback : is_feedback)
    return true;
  if (ast->kind == AST_ADD)
    fail(context, ast->location, "'add' can only be used in a pipeline or a splitjoin");
  else
    fail(context, ast->location, "'%s' can only be used in a feedbackloop",
         ast->kind == AST_BODY ? "body" : "loop");
  if (is_feedback)
    report_hint(context->diagnostics, "a feedbackloop's two streams follow 'body' and 'loop'");
  return false;
}

Stmt *check_add_statement(Context *context, const AstStmt *ast) {
  const AstChild *child = &ast->child;
  if (!check_placement(context, ast))
    return NULL;
  Part part = ast->kind == AST_ADD ? PART_ADD : ast->kind == AST_BODY ? PART_BODY : PART_LOOP;
  context->stream->has_part[part] = true;
  PendingAdd *add = NEW(context->arena, PendingAdd);
  if (child->anonymous) {
    add->settled = &check_anonymous_stream(context, child->anonymous)->addition;
    check_portals(context, child->portals, NULL);
  } else if (!check_named_child(context, child, add)) {
    return NULL;
  }
  add->device = check_device(context->diagnostics, child->device);
  return make_stmt(context, (Stmt){STMT_ADD, ast->location, part, .add = add});
}

void add_omitted_parts(Context *context, StmtList *out) {
  Context library = *context;
  library.names = context->checker->library;
  Location location = context->stream->stream.location;
  AstStmt ast = {AST_BODY, location, .child.call.name = {"Identity", location}};
  for (Part part = PART_BODY; part <= PART_LOOP; part++, ast.kind = AST_BACK_EDGE) {
    Stmt *add = context->stream->has_part[part] ? NULL : check_add_statement(&library, &ast);
    if (add)
      APPEND(context->arena, *out, add);
  }
}

Device check_add_device(const Stmt *add) {
  return add->add->device;
}

const Addition *check_add(Checker *checker, const Stmt *add, const Type *input) {
  PendingAdd *pending = add->add;
  if (pending->settled)
    return pending->settled;
  FOR_EACH(known, pending->resolutions) {
    if (known.input && input ? types_identical(known.input, input) : known.input == input)
      return known.addition;
  }

  int errors = diagnostics_error_count(checker->diagnostics);
  int first_new = checker->streams.count;
  const Addition *addition = resolve_addition(pending, input);
  finish_instances(checker);
  if (diagnostics_error_count(checker->diagnostics) > errors) {
    addition = NULL;
    for (int i = first_new; i < checker->streams.count; i++)
      checker->streams.items[i]->has_errors = true;
  }
  APPEND(checker->arena, pending->resolutions, (Resolution){input, addition});
  return addition;
}
