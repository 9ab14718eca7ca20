#include "lang/check/filters.h"

#include "lang/check/construct.h"
#include "lang/check/functions.h"
#include "lang/check/scopes.h"
#include "lang/check/statements.h"
#include "lang/check/variables.h"

typedef struct Blocks {
  const AstDeclaration *init, *work, *prework, *finish; // NULL where there is none
} Blocks;

static void keep_first(Context *context, const AstDeclaration **kept, const AstDeclaration *block) {
  if (!*kept) {
    *kept = block;
    return;
  }
  fail(context, block->name.location, "a filter has only one '%s' block", block->name.text);
  report_note(context->diagnostics, (*kept)->name.location, "the first is here");
}

// Declares the helpers, and finds the blocks.
static Blocks survey(Context *setup) {
  StreamInstance *filter = setup->stream;
  Blocks blocks = {0};
  FOR_EACH(member, filter->ast->members) {
    EntityKind kind = member->kind == AST_HANDLER ? ENTITY_HANDLER : ENTITY_FUNCTION;
    if (member->kind == AST_FUNCTION || member->kind == AST_HANDLER)
      declare_entity(
          setup->checker, &filter->helpers,
          (Entity){kind, member->name, member, .names = setup->names, .function.filter = filter});
    else if (member->kind == AST_INIT)
      keep_first(setup, &blocks.init, member);
    else if (member->kind == AST_WORK)
      keep_first(setup, &blocks.work, member);
    else if (member->kind == AST_PREWORK)
      keep_first(setup, &blocks.prework, member);
    else if (member->kind == AST_FINISH)
      keep_first(setup, &blocks.finish, member);
  }
  if (!blocks.work)
    fail(setup, filter->stream.location, "a filter needs a 'work' block");
  return blocks;
}

// Checks a rate against the type on its side. Only prework may leave a side that has items idle.
static Expr *check_side_rate(Context *header, const AstExpr *ast, const Type *side,
                             const char *name, bool must_move, bool *is_dynamic) {
  if (!ast)
    return NULL;
  Expr *rate = check_rate(header, ast);
  // Nothing can move on a void side, whatever its range.
  *is_dynamic = ast->kind == AST_DYNAMIC_RATE && side->kind != TYPE_VOID;
  if (!rate || rate->kind != EXPR_NUMBER || side->kind == TYPE_ERROR)
    return rate;
  bool is_void = side->kind == TYPE_VOID;
  if (is_void && rate->number.integer != 0)
    return fail(header, ast->location, "the %s rate must be 0, as that side of the filter is void",
                name);
  if (!is_void && must_move && ast->kind == AST_INTEGER && ast->integer == 0)
    return fail(header, ast->location,
                "the %s rate of work cannot be 0, as that side of the filter is not void", name);
  return rate;
}

// Makes the function of a work or prework block, still empty.
static Routine *start_work(Context *setup, const AstDeclaration *block, Work *work) {
  if (!block)
    return NULL;
  Routine *routine =
      start_routine(setup->checker, ROLE_WORK, block->name, setup->names, setup->stream).routine;
  routine->work = work;
  work->function = &routine->function;
  return routine;
}

// Rates are evaluated after init. They may use fields that work leaves alone, as real StreamIt
// programs do.
static void check_rates(Context *setup, const AstDeclaration *block, Work *work) {
  const Stream *stream = &setup->stream->stream;
  AstRates rates = block->function->rates;
  bool must_move = block->kind == AST_WORK;
  Context header =
      start_routine(setup->checker, ROLE_HEADER, block->name, setup->names, setup->stream);
  header.scope = setup->scope;
  if (block->kind == AST_FINISH && (rates.peek || rates.pop)) {
    fail(&header, (rates.pop ? rates.pop : rates.peek)->location, "finish has only a push rate");
    report_hint(header.diagnostics, "it may peek and pop the remaining() items");
  }
  work->peek =
      check_side_rate(&header, rates.peek, stream->input, "peek", false, &work->peek_is_dynamic);
  work->pop =
      check_side_rate(&header, rates.pop, stream->input, "pop", must_move, &work->pop_is_dynamic);
  work->push = check_side_rate(&header, rates.push, stream->output, "push", must_move,
                               &work->push_is_dynamic);
}

// The block is nested in the function's body, before which iter() may put statements meanwhile.
static void check_nested_block(Context *context, const AstDeclaration *block) {
  Stmt *stmt = make_stmt(context, (Stmt){.kind = STMT_BLOCK, .location = block->name.location});
  check_block(context, block->function->body, &stmt->block);
  APPEND(context->arena, context->routine->function.body->block, stmt);
}

static void check_work(Context *setup, Routine *routine, const AstDeclaration *block) {
  check_rates(setup, block, routine->work);
  Context context = routine_context(setup->checker, routine, setup->names);
  context.scope = setup->scope;
  check_nested_block(&context, block);
}

static void check_handler(Context *setup, Entity *entity) {
  Routine *handler =
      instantiate_function(setup->checker, entity, (Specialisation){.filter = setup->stream});
  check_function_body(setup->checker, handler);
  APPEND(setup->arena, setup->stream->stream.handlers, &handler->function);
}

void check_filter(Context *setup) {
  StreamInstance *filter = setup->stream;
  Blocks blocks = survey(setup);
  Routine *work = start_work(setup, blocks.work, &filter->stream.work);
  Routine *prework = start_work(setup, blocks.prework, &filter->stream.prework);
  Routine *finish = start_work(setup, blocks.finish, &filter->stream.finish);

  FOR_EACH(member, filter->ast->members) {
    for (int i = 0; member->kind == AST_FIELDS && i < member->variables.count; i++) {
      check_variable(setup, member->variables.items[i], STORAGE_FIELD,
                     &filter->stream.setup->body->block);
      filter->scope = setup->scope;
    }
  }

  int helper = 0;
  FOR_EACH(member, filter->ast->members) {
    if (member->kind == AST_FUNCTION)
      check_function(setup->checker, filter->helpers.items[helper++]);
    else if (member->kind == AST_HANDLER)
      check_handler(setup, filter->helpers.items[helper++]);
    else if (member == blocks.init)
      check_nested_block(setup, member);
    else if (member == blocks.work)
      check_work(setup, work, member);
    else if (member == blocks.prework)
      check_work(setup, prework, member);
    else if (member == blocks.finish)
      check_work(setup, finish, member);
  }
}
