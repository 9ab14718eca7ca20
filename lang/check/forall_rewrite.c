#include "lang/check/forall_rewrite.h"

#include "lang/check/forall_tree.h"

typedef struct CopiedCall {
  const Frame *frame;
  FunctionCopy *copy;
} CopiedCall;

typedef struct Rewriter {
  Arena *arena;
  LIST(CopiedCall) calls;
} Rewriter;

// The variable and members of a place, up to its first subscript.
static Expr *name_reduced(Arena *arena, Place place, Location location) {
  Variable *variable = place.object->variable;
  Expr *expr = NEW(arena, Expr);
  *expr = (Expr){
      .kind = EXPR_VARIABLE, .type = variable->type, .location = location, .variable = variable};
  for (int at = 0; at < place_leading_members(place); at++) {
    Expr *member = NEW(arena, Expr);
    *member = (Expr){.kind = EXPR_MEMBER, .location = location};
    member->member = place.steps.items[at].member;
    member->type = expr->type->structure.members.items[member->member].type;
    APPEND(arena, member->operands, expr);
    expr = member;
  }
  return expr;
}

void list_reduction(Arena *arena, Forall *forall, const Access *write, unsigned private_indices) {
  Expr *place = name_reduced(arena, write->place, write->expr->location);
  if (place->type->kind != TYPE_ARRAY)
    private_indices = 0;
  for (int at = 0; at < forall->reductions.count; at++) {
    Reduction *listed = &forall->reductions.items[at];
    if (listed->op == write->update.op && expressions_alike(listed->place, place)) {
      listed->private_indices &= private_indices;
      return;
    }
  }
  APPEND(arena, forall->reductions, (Reduction){place, write->update.op, private_indices});
}

// Returns the node that may be changed in place of one of `frame`'s statements or calls.
static void *own_node(Rewriter *rewriter, const Frame *frame, void *original) {
  if (!frame->call)
    return original;
  FOR_EACH(copied, rewriter->calls)
    if (copied.frame == frame)
      return function_copy_find(copied.copy, original);
  FunctionCopy *copy = function_copy(rewriter->arena, frame->function);
  Expr *call = own_node(rewriter, frame->caller, frame->call);
  call->call.function = copy->function;
  APPEND(rewriter->arena, rewriter->calls, (CopiedCall){frame, copy});
  return function_copy_find(copy, original);
}

void rewrite_reductions(Arena *arena, AccessList writes) {
  Rewriter rewriter = {.arena = arena};
  FOR_EACH(write, writes) {
    if (write->assignment->kind == STMT_REDUCE)
      continue;
    Stmt *stmt = own_node(&rewriter, write->frame, write->assignment);
    Update update = match_update(arena, stmt);
    stmt->kind = STMT_REDUCE;
    stmt->assign.op = update.op;
    stmt->assign.value = update.operand;
  }
}
