// Copies as loops. A stage has no shared buffers, so it copies element by element; and a small
// array whose copies are spelled out may then be promoted to cells.
#include "codegen/opt/passes.h"

enum { SMALL_BYTES = 128 };

static void expand(Builder *builder, const Instruction *copy, InstructionKind loop) {
  Values *values = &builder->module->values;
  Access from = *copy->access;
  Access to = {.array = copy->array};
  for (int i = 0; i < to.array->rank; i++)
    to.sizes[i] = from.sizes[from.index_count + i];
  build_access(builder, DO_CREATE, &to, NULL)->is_overwritten = true;
  for (; to.index_count < to.array->rank; to.index_count++) {
    enter_loop(builder, loop, to.sizes[to.index_count], &to.indices[to.index_count]);
    from.indices[from.index_count++] = to.indices[to.index_count];
  }
  Scalar scalar = to.array->scalar == SCALAR_COUNT ? SCALAR_UCHAR : to.array->scalar;
  int bytes = scalar_info[scalar].bytes;
  Value *part;
  enter_loop(builder, DO_LOOP, value_int(values, to.array->element_bytes / bytes), &part);
  to.offset = from.offset = value_binary(values, OP_MULTIPLY, part, value_int(values, bytes));
  build_access(builder, DO_STORE, &to, build_load(builder, &from, scalar));
}

static bool is_small(const Instruction *copy) {
  int64_t bytes = constant_bytes(copy->access, copy->access->index_count);
  return bytes >= 0 && bytes <= SMALL_BYTES && copy->array->home == HOME_LOCAL &&
         copy->array->scalar != SCALAR_COUNT;
}

static bool expand_in(Module *module, Block *block, int depth, bool is_in_forall) {
  Block old = *block;
  *block = (Block){0};
  bool changed = false;
  FOR_EACH(instruction, old) {
    bool is_forall = instruction->kind == DO_FORALL;
    int inner_depth = depth + (is_forall || instruction->kind == DO_LOOP);
    changed |= expand_in(module, &instruction->body, inner_depth, is_in_forall || is_forall);
    changed |= expand_in(module, &instruction->otherwise, depth, is_in_forall);
    if (instruction->kind != DO_COPY || (!is_in_forall && !is_small(instruction))) {
      APPEND(module->arena, *block, instruction);
      continue;
    }
    Builder builder = {module, block, depth, instruction->location, instruction->filter};
    if (instruction->array != instruction->access->array)
      expand(&builder, instruction, is_in_forall ? DO_FORALL : DO_LOOP);
    changed = true;
  }
  return changed;
}

bool expand_copies(Module *module, Routine *routine) {
  return expand_in(module, &routine->body, 0, false);
}
