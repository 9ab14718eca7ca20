#include "lang/check/variants.h"

#include "lang/check/additions.h"
#include "lang/check/construct.h"
#include "lang/check/streams.h"

#include <string.h>

Device check_device(Diagnostics *diagnostics, Name name) {
  if (!name.text)
    return DEVICE_ANY;
  for (Device device = DEVICE_CPU; device <= DEVICE_GPU; device++) {
    if (strcmp(name.text, device_name(device)) == 0)
      return device;
  }
  report_error(diagnostics, name.location, "expected 'cpu' or 'gpu' after 'on', found '%s'",
               name.text);
  return DEVICE_ANY;
}

static void note_interface(Checker *checker, const Entity *interface) {
  report_note(checker->diagnostics, interface->name.location, "'%s' is declared here",
              interface->name.text);
}

// ---- As written ----

static bool check_count(Checker *checker, const AstStream *ast, const char *what, int count,
                        int wanted) {
  if (count != wanted)
    report_error(checker->diagnostics, ast->name.location, "'%s' has %d %s%s, but '%s' has %d",
                 ast->name.text, count, what, count == 1 ? "" : "s", ast->variant.interface.text,
                 wanted);
  return count == wanted;
}

static bool check_outline(Checker *checker, const AstStream *ast, const AstStream *interface) {
  if (interface->variant.interface.text) {
    report_error(checker->diagnostics, ast->variant.interface.location,
                 "'%s' is itself a variant, so it cannot have any", interface->name.text);
    return false;
  }
  if (!check_count(checker, ast, "generic type", ast->generics.count, interface->generics.count) ||
      !check_count(checker, ast, "parameter", ast->parameters.count, interface->parameters.count))
    return false;
  FOR_EACH(parameter, ast->parameters) {
    const char *wanted = interface->parameters.items[parameter_at].name.text;
    if (strcmp(parameter.name.text, wanted) == 0)
      continue;
    report_error(checker->diagnostics, parameter.name.location,
                 "this parameter is '%s' in '%s', not '%s'", wanted, interface->name.text,
                 parameter.name.text);
    return false;
  }
  return true;
}

static void link_variant(Checker *checker, Entity *entity) {
  const AstStream *ast = entity->declaration->stream;
  Context context = start_routine(checker, ROLE_HEADER, ast->name, entity->names, NULL);
  Device device = check_device(checker->diagnostics, ast->variant.device);
  Entity *interface = find_stream(&context, ast->variant.interface);
  if (!interface)
    return;
  if (!check_outline(checker, ast, interface->declaration->stream)) {
    note_interface(checker, interface);
    return;
  }
  Variant *variant = NEW(checker->arena, Variant);
  *variant = (Variant){.name = ast->name.text,
                       .location = ast->name.location,
                       .approximates = ast->variant.approximates,
                       .device = device,
                       .entity = entity,
                       .interface = interface};
  entity->variant = variant;
  APPEND(checker->arena, interface->variants, variant);
}

void link_variants(Checker *checker) {
  FOR_EACH(module, checker->modules) {
    FOR_EACH(entity, module->names->entities) {
      if (entity->name.location.source == module->source && entity->kind == ENTITY_STREAM &&
          entity->declaration->stream->variant.interface.text)
        link_variant(checker, entity);
    }
  }
}

// ---- With their types ----

// Whether two defaults are written alike. Each has its own stream's parameters in scope.
static bool are_alike(const Expr *one, const Expr *other) {
  if (one->kind != other->kind || one->operands.count != other->operands.count ||
      !type_equal(one->type, other->type))
    return false;
  FOR_EACH(operand, one->operands) {
    if (!are_alike(operand, other->operands.items[operand_at]))
      return false;
  }
  switch (one->kind) {
  case EXPR_NUMBER:
    return one->number.integer == other->number.integer;
  case EXPR_STRING:
    return strcmp(one->string, other->string) == 0;
  case EXPR_VARIABLE:
    return one->variable->storage == other->variable->storage &&
           one->variable->slot == other->variable->slot;
  case EXPR_OPERATOR:
    return one->operation.op == other->operation.op;
  case EXPR_CALL:
    return one->call.function == other->call.function;
  case EXPR_MEMBER:
    return one->member == other->member;
  case EXPR_SIZE:
    return one->dimension == other->dimension;
  default:
    return true;
  }
}

// A side that a composite leaves to its children is compared once the graph is built.
static bool check_side(Checker *checker, const StreamInstance *own, const Stream *plain,
                       bool is_input) {
  const Type *type = is_input ? own->stream.input : own->stream.output;
  const Type *wanted = is_input ? plain->input : plain->output;
  if (!type || !wanted || type_equal(type, wanted))
    return true;
  const char *verb = is_input ? "takes" : "gives";
  report_error(checker->diagnostics, (is_input ? own->ast->input : own->ast->output)->location,
               "'%s' %s %s, but '%s' %s %s", own->stream.name, verb,
               type_name(checker->arena, type), plain->name, verb,
               type_name(checker->arena, wanted));
  return false;
}

// An `add` of the interface may leave an argument out, so the variant takes the default too.
static bool match_parameter(Checker *checker, Variable *own, const Stream *plain) {
  const Variable *wanted = plain->parameters.items[own->slot];
  if (!type_equal(own->type, wanted->type)) {
    report_error(checker->diagnostics, own->location, "'%s' has the type %s here, but %s in '%s'",
                 own->name, type_name(checker->arena, own->type),
                 type_name(checker->arena, wanted->type), plain->name);
    return false;
  }
  if (own->initial && !(wanted->initial && are_alike(own->initial, wanted->initial))) {
    report_error(checker->diagnostics, own->initial->location,
                 "'%s' does not have this default in '%s'", own->name, plain->name);
    report_hint(checker->diagnostics, "leave it out: a variant gets its interface's defaults");
    return false;
  }
  own->initial = wanted->initial;
  return true;
}

static bool match_header(Checker *checker, const StreamInstance *own, const Stream *plain) {
  bool matches = check_side(checker, own, plain, true) && check_side(checker, own, plain, false);
  FOR_EACH(parameter, own->stream.parameters)
    matches = matches && match_parameter(checker, parameter, plain);
  if (!matches)
    note_interface(checker, own->stream.variant->interface);
  return matches;
}

void check_variant_headers(Checker *checker) {
  FOR_EACH(own, checker->streams) {
    const Variant *variant = own->stream.variant;
    if (!variant || own->types.count)
      continue;
    const StreamInstance *plain =
        instantiate_stream(checker, variant->interface, own->types, (Location){0});
    match_header(checker, own, &plain->stream);
  }
}

const Addition *check_variant(Checker *checker, const Stmt *add, const Addition *plain,
                              const Variant *variant) {
  TypeList types = {0};
  FOR_EACH(instance, variant->interface->streams) {
    if (&instance->stream == plain->stream)
      types = instance->types;
  }
  int errors = diagnostics_error_count(checker->diagnostics);
  StreamInstance *own = instantiate_stream(checker, variant->entity, types, add->location);
  if (diagnostics_error_count(checker->diagnostics) == errors && !own->has_errors &&
      match_header(checker, own, plain->stream))
    finish_instances(checker);
  own->has_errors |= diagnostics_error_count(checker->diagnostics) > errors;
  if (own->has_errors)
    return NULL;
  Addition *addition = arena_copy(checker->arena, plain, sizeof *plain);
  addition->stream = &own->stream;
  return addition;
}
