// Strings and printing. A string is a constant or one of the runtime's buffers, and a print takes
// its operand apart, so that work builds no string.
#include "codegen/ir/operations.h"
#include "codegen/lower/lowering.h"

const Place *place_of_text(Lowering *lowering, const char *text) {
  Place place = {.kind = PLACE_GROUP, .type = type_string(), .text = text ? text : ""};
  return arena_copy(lowering->arena, &place, sizeof place);
}

const char *foreign_text(Foreign *call, const Place *string) {
  if (string->text)
    return foreign_literal(call, string->text);
  return arena_format(call->lowering->arena, "hs_text_of(context, %s)",
                      foreign_array(call, '#', string->holder->array));
}

static void append(Lowering *lowering, const Place *string, const Place *piece) {
  Foreign call = {.lowering = lowering};
  const char *buffer = foreign_array(&call, '#', string->holder->array);
  if (piece->type->kind == TYPE_STRING) {
    build_foreign(&call, "hs_string_append(context, &%s, %s)", buffer, foreign_text(&call, piece));
    return;
  }
  Value *number = place_read(lowering, piece).at[0];
  build_foreign(&call, "hs_string_append_scalar(context, &%s, %s, (hs_scalar){.%s = %s})", buffer,
                runtime_scalar(number->type), scalar_member(number->type),
                foreign_value(&call, number));
}

void assign_text(Lowering *lowering, const Place *target, const Place *source) {
  Foreign call = {.lowering = lowering};
  const char *buffer = foreign_array(&call, '#', target->holder->array);
  build_foreign(&call, "hs_buffer_assign(context, &%s, %s), true", buffer,
                source->text ? "NULL" : foreign_array(&call, '#', source->holder->array));
  if (source->text && source->text[0])
    append(lowering, target, source);
}

const Place *lower_join(Lowering *lowering, const Expr *join) {
  const Place *string = place_create(lowering, join->type, "text", HOME_LOCAL);
  place_zero(lowering, string);
  FOR_EACH(operand, join->operands)
    append(lowering, string, lower_place(lowering, operand));
  return string;
}

// A string, or a number, that a print writes if the conditions around it chose it.
typedef struct Piece {
  const Place *string;
  Cell *number, *is_chosen;
} Piece;

typedef LIST(Piece) Pieces;

// Evaluates the pieces into cells that `outside` declares.
static void evaluate_pieces(Lowering *lowering, const Expr *expr, Builder *outside,
                            Pieces *pieces) {
  if (expr->kind == EXPR_JOIN) {
    FOR_EACH(operand, expr->operands)
      evaluate_pieces(lowering, operand, outside, pieces);
  } else if (expr->kind == EXPR_CONDITIONAL && expr->type->kind == TYPE_STRING) {
    Builder before = enter_if(&lowering->builder, lower_scalar(lowering, expr->operands.items[0]));
    evaluate_pieces(lowering, expr->operands.items[1], outside, pieces);
    enter_else(&lowering->builder, &before);
    evaluate_pieces(lowering, expr->operands.items[2], outside, pieces);
    lowering->builder = before;
  } else {
    Piece piece = {.is_chosen = build_cell(outside, "is_chosen", SCALAR_BOOLEAN)};
    if (expr->type->kind == TYPE_STRING) {
      piece.string = lower_place(lowering, expr);
    } else {
      piece.number = build_cell(outside, "printed", expr->type->number.scalar);
      build_set(&lowering->builder, piece.number, lower_scalar(lowering, expr));
    }
    build_set(&lowering->builder, piece.is_chosen, value_boolean(lowering->values, true));
    APPEND(lowering->arena, *pieces, piece);
  }
}

static void print_piece(Lowering *lowering, Piece piece) {
  Builder *builder = &lowering->builder;
  Foreign call = {.lowering = lowering};
  if (piece.number)
    build(builder, (Instruction){.kind = DO_PRINT, .value = build_get(builder, piece.number)});
  else if (piece.string->text)
    build(builder, (Instruction){.kind = DO_PRINT, .text = piece.string->text});
  else
    build_foreign(&call, "hs_print_text(context, %s), true", foreign_text(&call, piece.string));
}

// All of a line is evaluated before any of it is printed.
void lower_print(Lowering *lowering, const Stmt *statement) {
  Builder *builder = &lowering->builder;
  Builder outside = *builder;
  Block evaluation = {0};
  Pieces pieces = {0};
  builder->block = &evaluation;
  if (statement->print.value)
    evaluate_pieces(lowering, statement->print.value, &outside, &pieces);
  *builder = outside;
  FOR_EACH(instruction, evaluation)
    APPEND(lowering->arena, *builder->block, instruction);
  FOR_EACH(piece, pieces) {
    enter_if(builder, build_get(builder, piece.is_chosen));
    print_piece(lowering, piece);
    *builder = outside;
  }
  if (statement->print.ends_line)
    build(builder, (Instruction){.kind = DO_PRINT, .text = "\n"});
}
