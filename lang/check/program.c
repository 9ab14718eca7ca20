// The checker's entry points: a whole program's declarations, and the choice of its top level.
#include "lang/check/additions.h"
#include "lang/check/construct.h"
#include "lang/check/functions.h"
#include "lang/check/generics.h"
#include "lang/check/hidden.h"
#include "lang/check/imports.h"
#include "lang/check/resolve.h"
#include "lang/check/scopes.h"
#include "lang/check/statements.h"
#include "lang/check/streams.h"
#include "lang/check/variables.h"
#include "lang/check/variants.h"
#include "lang/syntax/parser.h"

#include <string.h>

static void declare(Checker *checker, Namespace *names, EntityKind kind, Name name,
                    const AstDeclaration *declaration) {
  declare_entity(checker, &names->entities, (Entity){kind, name, declaration, .names = names});
}

static void declare_statics(Checker *checker, Namespace *names, const AstDeclaration *block) {
  FOR_EACH(member, block->members) {
    for (int i = 0; member->kind == AST_FIELDS && i < member->variables.count; i++)
      declare(checker, names, ENTITY_STATIC, member->variables.items[i].name, member);
  }
}

static void declare_block(Checker *checker, Namespace *names, const AstDeclaration *block) {
  FOR_EACH(member, block->members) {
    if (member->kind != AST_FUNCTION) {
      report_error(checker->diagnostics, member->name.location,
                   "a helper block holds only functions");
      continue;
    }
    Name name = {qualified_name(checker->arena, block->name.text, member->name.text),
                 member->name.location};
    declare_entity(checker, &names->entities,
                   (Entity){ENTITY_FUNCTION, name, member, .names = names,
                            .function.block = block->name.text});
  }
}

static void declare_entities(Checker *checker, const Module *module) {
  FOR_EACH(declaration, module->declarations) {
    Name name = declaration->name;
    if (declaration->kind == AST_STRUCT)
      declare(checker, module->names, ENTITY_STRUCT, name, declaration);
    else if (declaration->kind == AST_FUNCTION)
      declare(checker, module->names, ENTITY_FUNCTION, name, declaration);
    else if (declaration->kind == AST_STREAM)
      declare(checker, module->names, ENTITY_STREAM, name, declaration);
    else if (declaration->kind == AST_STATIC)
      declare_statics(checker, module->names, declaration);
    else if (declaration->kind == AST_HELPER_BLOCK || declaration->kind == AST_NATIVE_BLOCK)
      declare_block(checker, module->names, declaration);
  }
}

// Its variables come first, wherever its init block stands.
static void check_static_block(Checker *checker, const Namespace *names,
                               const AstDeclaration *block) {
  Context context = routine_context(checker, checker->static_setup, names);
  StmtList *out = &checker->static_setup->function.body->block;
  FOR_EACH(member, block->members) {
    if (member->kind != AST_FIELDS && member->kind != AST_INIT)
      fail(&context, member->name.location, "a static block holds only variables and 'init'");
    for (int i = 0; member->kind == AST_FIELDS && i < member->variables.count; i++) {
      Variable *variable =
          check_variable(&context, member->variables.items[i], STORAGE_STATIC, out);
      Entity *entity = find_in(names->entities, ENTITY_STATIC, variable->name);
      if (!entity->variable)
        entity->variable = variable;
    }
  }
  FOR_EACH(member, block->members) {
    if (member->kind != AST_INIT)
      continue;
    Stmt *init = make_stmt(&context, (Stmt){.kind = STMT_BLOCK, .location = member->name.location});
    check_block(&context, member->function->body, &init->block);
    APPEND(checker->arena, *out, init);
  }
}

static void check_entity(Checker *checker, Entity *entity) {
  if (entity->kind == ENTITY_STRUCT) {
    resolve_struct(checker, entity);
  } else if (entity->kind == ENTITY_FUNCTION) {
    check_function(checker, entity);
  } else if (entity->kind == ENTITY_STREAM) {
    NameList generics = entity->declaration->stream->generics;
    check_generic_names(checker->diagnostics, generics);
    if (generics.count == 0)
      check_stream_body(checker, instantiate_stream(checker, entity, (TypeList){0}, (Location){0}));
  }
}

// The library is checked only as far as it is used.
static void check_entities(Checker *checker) {
  FOR_EACH(module, checker->modules) {
    FOR_EACH(entity, module->names->entities) {
      if (entity->name.location.source == module->source && !module->source->is_library)
        check_entity(checker, entity);
    }
  }
  finish_instances(checker);
}

static bool is_closed(const AstStream *stream) {
  return stream->input && stream->input->kind == AST_VOID && stream->output->kind == AST_VOID;
}

// Such a program may carry streams that it never adds, whose errors must not stop it. With no
// generic stream in it, all that its top level can reach is known before the graph is built.
static bool is_whole_streamit_program(const Checker *checker) {
  bool has_top = false;
  FOR_EACH(module, checker->modules) {
    if (module->source->is_library)
      continue;
    if (!module->source->is_streamit)
      return false;
    FOR_EACH(declaration, module->declarations) {
      if (declaration->kind == AST_STREAM && declaration->stream->generics.count)
        return false;
      has_top |= declaration->kind == AST_STREAM && is_closed(declaration->stream);
    }
  }
  return has_top;
}

Checker *check_program(Arena *arena, Diagnostics *diagnostics, const SourcePaths *paths) {
  Checker *checker = NEW(arena, Checker);
  *checker = (Checker){.arena = arena, .diagnostics = diagnostics};
  int errors = diagnostics_error_count(diagnostics);
  if (!load_modules(checker, paths))
    return NULL;
  FOR_EACH(module, checker->modules)
    declare_entities(checker, module);
  link_variants(checker);
  find_random_functions(checker);

  checker->static_setup =
      start_routine(checker, ROLE_STATIC, (Name){.text = "static"}, checker->main->names, NULL)
          .routine;
  FOR_EACH(module, checker->modules) {
    FOR_EACH(declaration, module->declarations) {
      if (declaration->kind == AST_STATIC)
        check_static_block(checker, module->names, declaration);
    }
  }

  if (!is_whole_streamit_program(checker))
    check_entities(checker);
  if (diagnostics_error_count(diagnostics) == errors)
    check_variant_headers(checker);
  finish_instances(checker);
  return diagnostics_error_count(diagnostics) == errors ? checker : NULL;
}

VariableList check_statics(const Checker *checker) {
  return checker->statics;
}

const Function *check_static_setup(const Checker *checker) {
  return &checker->static_setup->function;
}

// ---- The top level ----

static Entity *reject_second_top(Context *context, Location second, const Entity *first) {
  fail(context, second, "this is a second void -> void stream");
  report_note(context->diagnostics, first->name.location, "the first is '%s'", first->name.text);
  report_hint(context->diagnostics, "choose the top level with --top");
  return NULL;
}

static Entity *default_top(Context *context) {
  const Module *main = context->checker->main;
  Entity *closed = NULL;
  Entity *last = NULL;
  FOR_EACH(entity, main->names->entities) {
    if (entity->kind != ENTITY_STREAM)
      continue;
    if (entity->name.location.source == main->source)
      last = entity;
    if (!is_closed(entity->declaration->stream))
      continue;
    if (closed)
      return reject_second_top(context, entity->name.location, closed);
    closed = entity;
  }
  if (!closed && !last)
    fail(context, (Location){.source = main->source, .line = 1, .column = 1},
         "this file declares no stream to run");
  return closed ? closed : last;
}

static Entity *named_top(Context *context, const char *name, TypeList *types) {
  Source *source = NEW(context->arena, Source);
  *source = (Source){.path = "--top", .text = name, .length = strlen(name)};
  AstCall reference;
  if (!parse_stream_reference(context->arena, context->diagnostics, source, &reference))
    return NULL;
  Entity *entity = find_stream(context, reference.name);
  if (!entity || !check_type_count(context, &reference, entity->declaration->stream->generics) ||
      !resolve_types(context, reference.types, types))
    return NULL;
  FOR_EACH(size, computed_sizes(context->arena, *types)) {
    fail(context, size->location, "a size in --top must be a literal");
    return NULL;
  }
  return entity;
}

const Stream *check_top(Checker *checker, const char *name) {
  int errors = diagnostics_error_count(checker->diagnostics);
  Context context =
      start_routine(checker, ROLE_HEADER, (Name){.text = "top"}, checker->main->names, NULL);
  TypeList types = {0};
  Entity *entity = name ? named_top(&context, name, &types) : default_top(&context);
  if (!entity)
    return NULL;
  if (types.count < entity->declaration->stream->generics.count) {
    fail(&context, entity->name.location, "the top-level stream '%s' is generic",
         entity->name.text);
    report_hint(checker->diagnostics, "give its types, as in --top '%s<float>'", entity->name.text);
    return NULL;
  }
  StreamInstance *instance = instantiate_stream(checker, entity, types, (Location){0});
  finish_instances(checker);
  FOR_EACH(other, checker->streams) {
    if (!name && is_closed(instance->ast) && other->enclosing && is_closed(other->ast))
      reject_second_top(&context, other->stream.location, entity);
  }
  instance->has_errors |= diagnostics_error_count(checker->diagnostics) > errors;
  if (instance->has_errors)
    return NULL;

  // Whatever is still unchecked cannot be reached.
  diagnostics_set_lenient(checker->diagnostics, true);
  check_entities(checker);
  diagnostics_set_lenient(checker->diagnostics, false);
  return &instance->stream;
}
