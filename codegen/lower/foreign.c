// Calls of C code: the runtime's, and the program's native functions.
#include "codegen/ir/operations.h"
#include "codegen/ir/writer.h"
#include "codegen/lower/lowering.h"

#include <string.h>

const char *foreign_cell(Foreign *call, Cell *cell) {
  APPEND(call->lowering->arena, call->cells, cell);
  return arena_format(call->lowering->arena, "$%d", call->cells.count - 1);
}

const char *foreign_value(Foreign *call, Value *value) {
  Cell *cell = build_cell(&call->lowering->builder, "argument", value->type);
  build_set(&call->lowering->builder, cell, value);
  return foreign_cell(call, cell);
}

const char *foreign_array(Foreign *call, char sign, Array *array) {
  APPEND(call->lowering->arena, call->arrays, array);
  return arena_format(call->lowering->arena, "%c%d", sign, call->arrays.count - 1);
}

const char *foreign_literal(const Foreign *call, const char *text) {
  Arena *arena = call->lowering->arena;
  Writer literal = {.arena = arena};
  for (const char *at = quote(arena, text); *at; at++)
    write_text(&literal, strchr(FOREIGN_SIGNS, *at) ? arena_format(arena, "\\%03o", (unsigned)*at)
                                                    : (char[]){*at, 0});
  return writer_text(&literal);
}

void build_foreign(const Foreign *call, const char *format, ...) {
  Lowering *lowering = call->lowering;
  va_list arguments;
  va_start(arguments, format);
  Routine *routine = NEW(lowering->arena, Routine);
  routine->kind = ROUTINE_FOREIGN;
  routine->name = routine->title = arena_format_list(lowering->arena, format, arguments);
  va_end(arguments);
  build(&lowering->builder,
        (Instruction){.kind = DO_CALL, .call = {routine, call->cells, call->arrays}});
}

Value *foreign_result(Lowering *lowering, Scalar type, const char *expression) {
  Foreign call = {.lowering = lowering};
  Cell *result = build_cell(&lowering->builder, "result", type);
  build_foreign(&call, "%s = %s, true", foreign_cell(&call, result), expression);
  return build_get(&lowering->builder, result);
}

Value *lower_input_rate(Lowering *lowering) {
  Foreign call = {.lowering = lowering};
  Cell *rate = build_cell(&lowering->builder, "rate", SCALAR_DOUBLE);
  build_foreign(&call, "hs_input_rate(context, &%s)", foreign_cell(&call, rate));
  return value_cast(lowering->values, SCALAR_FLOAT, build_get(&lowering->builder, rate));
}

// The function is declared under a name of its own, which no header or built-in can contradict.
void build_native_call(Lowering *lowering, const Function *function, const Place **arguments,
                       const Place *result) {
  Arena *arena = lowering->arena;
  Foreign call = {.lowering = lowering};
  const char *types = "";
  const char *passed = "";
  for (int i = 0; i < function->parameters.count; i++) {
    const Place *argument = arguments[i];
    bool is_array = argument->type->kind == TYPE_ARRAY;
    types = with_item(arena, types, is_array ? "void *" : c_type(argument->type->number.scalar));
    passed = with_item(arena, passed,
                       is_array ? foreign_array(&call, '@', argument->holder->array)
                                : foreign_cell(&call, argument->cells[0]));
  }
  bool has_result = result->kind == PLACE_CELLS;
  const char *name = arena_format(arena, "native%d_%s", function->location.line, function->name);
  const char *assignment =
      has_result ? arena_format(arena, "%s = ", foreign_cell(&call, result->cells[0])) : "";
  build_foreign(&call, "{ extern %s %s(%s) __asm__(\"%s\"); %s%s(%s); true; }",
                has_result ? c_type(result->cells[0]->type) : "void", name,
                types[0] ? types : "void", function->name, assignment, name, passed);
}
