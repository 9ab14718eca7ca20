#include "lang/check/streams.h"

#include "lang/check/additions.h"
#include "lang/check/construct.h"
#include "lang/check/effects.h"
#include "lang/check/filters.h"
#include "lang/check/functions.h"
#include "lang/check/generics.h"
#include "lang/check/resolve.h"
#include "lang/check/scopes.h"
#include "lang/check/statements.h"
#include "lang/check/streamit.h"
#include "lang/check/variables.h"

#include <string.h>

// ---- Headers ----

static bool is_computed(const Expr *size) {
  return size && size->kind != EXPR_NUMBER;
}

ExprList computed_sizes(Arena *arena, TypeList types) {
  ExprList sizes = {0};
  FOR_EACH(type, types) {
    for (const Type *level = type; level->kind == TYPE_ARRAY; level = level->array.element) {
      if (is_computed(level->array.size))
        APPEND(arena, sizes, arena_copy(arena, level->array.size, sizeof(Expr)));
    }
  }
  return sizes;
}

// In `add Identity<float[n]>`, n is the adder's. The stream gets its value as a parameter.
static const Type *parameterise(Context *context, const Type *type) {
  if (type->kind != TYPE_ARRAY)
    return type;
  const Expr *size = type->array.size;
  if (is_computed(size)) {
    Name name = {"item_size", size->location};
    size = make_reference(context, make_variable(context, STORAGE_PARAMETER, name, size->type),
                          size->location);
  }
  return type_array(context->arena, parameterise(context, type->array.element), size, EDGE_FAULT);
}

static void check_parameter(Context *context, AstVariable ast) {
  const Type *type = resolve_type(context, signature_type(context->arena, ast.type), USE_VARIABLE);
  Expr *initial = ast.value ? check_initial_value(context, ast.value, type, NULL) : NULL;
  check_variable_name(context, ast.name, STORAGE_PARAMETER, false);
  Variable *parameter = make_variable(context, STORAGE_PARAMETER, ast.name, type);
  parameter->initial = initial;
  bind_variable(context, parameter);
}

static void check_header(Checker *checker, StreamInstance *instance) {
  const AstStream *ast = instance->ast;
  Stream *stream = &instance->stream;
  Context context = start_routine(checker, ROLE_HEADER, ast->name, instance->names, instance);
  context.scope = instance->scope;
  TypeList types = {0};
  FOR_EACH(type, instance->types)
    APPEND(checker->arena, types, parameterise(&context, type));
  bind_types(&context, ast->generics, types);
  FOR_EACH(parameter, ast->parameters)
    check_parameter(&context, parameter);
  instance->scope = context.scope;

  // StreamIt ignores the types that are written on an anonymous composite.
  if (instance->enclosing && ast->kind != AST_FILTER && is_streamit(ast->keyword))
    return;
  if (ast->input) {
    stream->input = resolve_type(&context, ast->input, USE_ITEM);
    // A pipeline on hsc's command line has only its input given.
    stream->output = ast->output ? resolve_type(&context, ast->output, USE_ITEM) : NULL;
  } else if (ast->kind == AST_FILTER) {
    stream->input = stream->output =
        fail(&context, ast->keyword, "a filter needs its input and output types")->type;
    report_hint(checker->diagnostics, "write them first, as in 'float -> float filter'");
  }
}

static StreamInstance *make_instance(Checker *checker, const AstStream *ast,
                                     const Namespace *names) {
  StreamInstance *instance = NEW(checker->arena, StreamInstance);
  *instance = (StreamInstance){.ast = ast, .names = names};
  Stream *stream = &instance->stream;
  static const struct {
    StreamKind kind;
    const char *keyword;
  } kinds[] = {[AST_FILTER] = {STREAM_FILTER, "filter"},
               [AST_PIPELINE] = {STREAM_PIPELINE, "pipeline"},
               [AST_SPLITJOIN] = {STREAM_SPLITJOIN, "splitjoin"},
               [AST_FEEDBACKLOOP] = {STREAM_FEEDBACKLOOP, "feedbackloop"}};
  stream->kind = kinds[ast->kind].kind;
  stream->name = ast->name.text ? ast->name.text : kinds[ast->kind].keyword;
  if (names == checker->library)
    stream->file = strcmp(stream->name, "FileReader") == 0   ? FILE_READER
                   : strcmp(stream->name, "FileWriter") == 0 ? FILE_WRITER
                                                             : FILE_NONE;
  stream->location = ast->name.text ? ast->name.location : ast->keyword;
  APPEND(checker->arena, checker->streams, instance);
  return instance;
}

static void note_add(Checker *checker, const StreamInstance *instance) {
  report_note(checker->diagnostics, instance->first_add, "in '%s', as it is used here",
              instance_name(checker->arena, instance->stream.name, instance->types));
}

// Says which use of a generic stream led to the errors since there were `errors`. If other generic
// streams handed the types on, it also says where those came from.
static void note_first_add(Checker *checker, const StreamInstance *instance, int errors) {
  if (!instance->first_add.source || diagnostics_error_count(checker->diagnostics) == errors)
    return;
  note_add(checker, instance);
  const StreamInstance *origin = instance;
  for (const StreamInstance *adder = instance->first_adder;
       adder && (adder->first_add.source || adder->enclosing);
       adder = adder->enclosing ? adder->enclosing : adder->first_adder)
    origin = adder->first_add.source ? adder : origin;
  if (origin != instance)
    note_add(checker, origin);
}

StreamInstance *instantiate_stream(Checker *checker, Entity *entity, TypeList types, Location add) {
  FOR_EACH(instance, entity->streams) {
    if (type_lists_identical(instance->types, types))
      return instance;
  }
  StreamInstance *instance = make_instance(checker, entity->declaration->stream, entity->names);
  APPEND(checker->arena, entity->streams, instance);
  instance->types = types;
  instance->stream.variant = entity->variant;
  instance->stream.variants = entity->variants;
  if (types.count)
    instance->first_add = add;
  int errors = diagnostics_error_count(checker->diagnostics);
  check_header(checker, instance);
  note_first_add(checker, instance, errors);
  return instance;
}

// ---- Bodies ----

void check_stream_body(Checker *checker, StreamInstance *instance) {
  if (instance->is_checked)
    return;
  instance->is_checked = true;
  int errors = diagnostics_error_count(checker->diagnostics);
  const AstStream *ast = instance->ast;
  Stream *stream = &instance->stream;
  bool is_filter = ast->kind == AST_FILTER;
  Name name = {is_filter ? "init" : stream->name, stream->location};
  Context context = start_routine(checker, is_filter ? ROLE_INIT : ROLE_COMPOSITE, name,
                                  instance->names, instance);
  context.scope = instance->scope;
  stream->setup = &context.routine->function;

  if (is_filter)
    check_filter(&context);
  else
    check_block(&context, ast->body, &stream->setup->body->block);
  if (ast->kind == AST_FEEDBACKLOOP)
    add_omitted_parts(&context, &stream->setup->body->block);
  note_first_add(checker, instance, errors);
}

StreamInstance *check_anonymous_stream(Context *adder, const AstStream *ast) {
  StreamInstance *instance = make_instance(adder->checker, ast, adder->names);
  instance->scope = adder->scope;
  instance->enclosing = adder->stream;
  instance->addition.stream = &instance->stream;
  check_header(adder->checker, instance);
  check_stream_body(adder->checker, instance);
  return instance;
}

void finish_instances(Checker *checker) {
  // A stream's body may use more streams and functions; a function's only more functions.
  while (checker->finished_streams < checker->streams.count)
    check_stream_body(checker, checker->streams.items[checker->finished_streams++]);
  RoutineList fresh = {0};
  while (checker->finished_routines < checker->routines.count) {
    Routine *routine = checker->routines.items[checker->finished_routines++];
    check_function_body(checker, routine);
    APPEND(checker->arena, fresh, routine);
  }
  finish_routines(checker, fresh);
}
