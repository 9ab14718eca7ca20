#include "codegen/ir/print.h"

#include "codegen/ir/build.h"
#include "codegen/ir/operations.h"
#include "codegen/ir/range.h"
#include "codegen/ir/writer.h"

#include <string.h>

typedef struct Printer {
  Arena *arena;
  Writer out;
  ValueTable names;
  int last_name;
} Printer;

static const char *wide_text(Printer *printer, Wide integer) {
  return arena_format(printer->arena, "%s%llu", integer < 0 ? "-" : "",
                      (unsigned long long)(integer < 0 ? -integer : integer));
}

static const char *define(Printer *printer, Value *value) {
  char *name = arena_format(printer->arena, "%%%d", ++printer->last_name);
  table_set(&printer->names, value, name);
  const char *type = scalar_info[value->type].name;
  if (is_float(value->type) || range_contains(value->range, range_of_type(value->type)))
    return arena_format(printer->arena, "%s: %s", name, type);
  return arena_format(printer->arena, "%s: %s %s..%s", name, type,
                      wide_text(printer, value->range.low), wide_text(printer, value->range.high));
}

static const char *name(Printer *printer, Value *value) {
  if (is_constant(value) && is_float(value->type))
    return arena_format(printer->arena, "%.9g",
                        value->type == SCALAR_FLOAT ? value->number.single : value->number.real);
  if (is_constant(value))
    return wide_text(printer, value->range.low);
  if (!table_get(&printer->names, value)) {
    const char *operands = "";
    for (int i = 0; i < value->operand_count; i++)
      operands = with_item(printer->arena, operands, name(printer, value->operands[i]));
    const char *what = value->kind == VALUE_OPERATION ? operations[value->op].name
                       : value->kind == VALUE_EDGE    ? edge_name(value->edge)
                       : value->kind == VALUE_INSIDE  ? "inside"
                                                      : "undefined";
    write_line(&printer->out, "%s = %s %s", define(printer, value), what, operands);
  }
  return table_get(&printer->names, value);
}

static const char *variable(Printer *printer, const char *own, int id, Home home) {
  if (home == HOME_EXTERNAL)
    return own;
  return arena_format(printer->arena, "%s%s.%d", home == HOME_STATE ? "state " : "", own, id);
}

static const char *cell_text(Printer *printer, const Cell *cell) {
  return variable(printer, cell->name, cell->id, cell->home);
}

static const char *array_text(Printer *printer, const Array *array) {
  return variable(printer, array->name, array->id, array->home);
}

static const char *access_text(Printer *printer, const Access *access, bool shows_sizes) {
  const char *text = array_text(printer, access->array);
  for (int i = 0; i < (shows_sizes ? access->array->rank : access->index_count); i++)
    text = arena_format(printer->arena, "%s[%s]", text,
                        name(printer, (shows_sizes ? access->sizes : access->indices)[i]));
  if (access->offset && !is_integer_constant(access->offset, 0))
    text = arena_format(printer->arena, "%s + %s", text, name(printer, access->offset));
  return text;
}

static void print_block(Printer *printer, const Block *block);

static void print_segment(Printer *printer, const Segment *segment) {
  static const char *const roles[] = {"reads", "writes", "updates", "reduces into", "keeps"};
  write_line(&printer->out, "launch segment %d (%s) {", segment->id, segment->name);
  FOR_EACH(use, segment->arrays) {
    const Array *array = use.shape->array;
    write_line(&printer->out, "%s %s of %s", roles[use.role], access_text(printer, use.shape, true),
               array->scalar == SCALAR_COUNT ? "mixed types" : scalar_info[array->scalar].name);
  }
  print_block(printer, &segment->stages);
}

static const char *call_text(Printer *printer, const Instruction *call) {
  const char *arguments = "";
  FOR_EACH(cell, call->call.cells)
    arguments = with_item(printer->arena, arguments, cell_text(printer, cell));
  FOR_EACH(array, call->call.arrays)
    arguments = with_item(printer->arena, arguments, array_text(printer, array));
  return arena_format(printer->arena, "call %s(%s)", call->call.routine->name, arguments);
}

static const char *instruction_text(Printer *printer, const Instruction *instruction) {
  Arena *arena = printer->arena;
  const char *value = instruction->value ? name(printer, instruction->value) : "";
  const char *place = instruction->cell ? cell_text(printer, instruction->cell) : "";
  if (instruction->access)
    place = access_text(printer, instruction->access, instruction->kind == DO_CREATE);
  const char *result = instruction->result ? define(printer, instruction->result) : "";
  switch (instruction->kind) {
  case DO_DECLARE:
    return arena_format(arena, "declare %s",
                        instruction->array ? array_text(printer, instruction->array) : place);
  case DO_GET:
  case DO_LOAD:
  case DO_BIND:
    return arena_format(arena, "%s = %s%s", result, place, value);
  case DO_SET:
  case DO_STORE:
    return arena_format(arena, "%s = %s", place, value);
  case DO_CREATE:
    return arena_format(arena, "create %s", place);
  case DO_COPY:
    return arena_format(arena, "%s = copy %s", array_text(printer, instruction->array), place);
  case DO_REDUCE:
    return arena_format(arena, "reduce %s by %s %s", place, operations[instruction->op].name,
                        value);
  case DO_CHECK:
    return arena_format(arena, "check %s", value);
  case DO_PRINT:
    return arena_format(arena, "print %s",
                        instruction->value ? value : quote(arena, instruction->text));
  case DO_EXIT:
    return arena_format(arena, "exit if %s", value);
  case DO_IF:
    return arena_format(arena, "if %s {", value);
  case DO_CALL:
    return call_text(printer, instruction);
  default:
    return arena_format(arena, "%s %s%s%s {", instruction->kind == DO_LOOP ? "loop" : "forall",
                        result, instruction->value ? " below " : "", value);
  }
}

static void print_block(Printer *printer, const Block *block) {
  FOR_EACH(instruction, *block) {
    if (instruction->kind == DO_LAUNCH) {
      print_segment(printer, instruction->segment);
      write_line(&printer->out, "}");
      continue;
    }
    const char *text = instruction_text(printer, instruction);
    bool opens = text[strlen(text) - 1] == '{';
    if (opens || instruction->kind == DO_DECLARE)
      write_line(&printer->out, "%s", text);
    else
      write_line(&printer->out, "%s  // line %d", text, instruction->location.line);
    print_block(printer, &instruction->body);
    if (instruction->otherwise.count)
      write_line(&printer->out, "} else {");
    print_block(printer, &instruction->otherwise);
    if (opens)
      write_line(&printer->out, "}");
  }
}

const char *print_module(const Module *module) {
  Printer printer = {.arena = module->arena, .out = {.arena = module->arena}};
  FOR_EACH(routine, module->routines) {
    printer.names = (ValueTable){.arena = module->arena};
    printer.last_name = 0;
    write_line(&printer.out, "routine %s (%s) {", routine->name, routine->title);
    print_block(&printer, &routine->body);
    write_line(&printer.out, "}");
  }
  return writer_text(&printer.out);
}
