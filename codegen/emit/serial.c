// Instructions as serial C, which is also OpenCL C.
#include "codegen/emit/emitter.h"
#include "codegen/ir/range.h"

#include <inttypes.h>

enum { MAX_SPLIT_CONSTANT = 1 << 20, CACHE_LINE = 64 };
// A decoder's chain of hundreds of branches would pass the depth of braces that clang accepts.
enum { MAX_NESTING = 32 };

const char *bytes_of(Emitter *emitter, const Access *access, int first) {
  int64_t bytes = constant_bytes(access, first);
  if (bytes >= 0)
    return text(emitter, "%" PRId64 "L", bytes);
  const char *product = text(emitter, "%dL", access->array->element_bytes);
  for (int i = first; i < access->array->rank; i++)
    product = text(emitter, "%s * %s", product, scalar_of(emitter, access->sizes[i]));
  return product;
}

bool is_line_buffer(const Emitter *emitter, const Array *array) {
  int number = emitter->dialect == CPU_KERNEL ? segment_array_number(emitter->segment, array) : -1;
  return number >= 0 && emitter->segment->arrays.items[number].role == ROLE_INTERNAL;
}

int apron_bytes(SegmentArray use) {
  return (use.apron * use.shape->array->element_bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

// The bytes from one value of the subscript to the next.
static const char *pitch_of(Emitter *emitter, const Access *access, int subscript) {
  const char *bytes = bytes_of(emitter, access, subscript + 1);
  if (subscript > 0 || !is_line_buffer(emitter, access->array))
    return bytes;
  const Segment *segment = emitter->segment;
  SegmentArray use = segment->arrays.items[segment_array_number(segment, access->array)];
  return use.is_ring ? text(emitter, "hs_row_pitch(%s, %d)", bytes, apron_bytes(use)) : bytes;
}

static void add_term(Emitter *emitter, Address *address, const char *term) {
  address->variable = address->variable ? text(emitter, "%s + %s", address->variable, term) : term;
}

Address offset_of(Emitter *emitter, const Access *access, bool splits_sums) {
  Address address = {0};
  for (int i = 0; i < access->index_count; i++) {
    Value *index = access->indices[i];
    int64_t pitch = constant_bytes(access, i + 1);
    const char *name;
    if (i == 0 && is_line_buffer(emitter, access->array)) {
      name = text(emitter, "(%s & row_mask%d)", scalar_of(emitter, index),
                  segment_array_number(emitter->segment, access->array));
    } else if (pitch >= 0 && is_constant(index)) {
      address.constant += pitch * index->number.integer;
      continue;
    } else if (splits_sums && pitch >= 0 && is_operation(index, OP_ADD) &&
               is_constant(index->operands[1]) &&
               range_contains((Range){-MAX_SPLIT_CONSTANT, MAX_SPLIT_CONSTANT},
                              index->operands[1]->range)) {
      address.constant += pitch * index->operands[1]->number.integer;
      name = scalar_of(emitter, index->operands[0]);
    } else {
      name = scalar_of(emitter, index);
    }
    add_term(emitter, &address, text(emitter, "%s * %s", pitch_of(emitter, access, i), name));
  }
  if (access->offset && is_constant(access->offset))
    address.constant += access->offset->number.integer;
  else if (access->offset)
    add_term(emitter, &address, scalar_of(emitter, access->offset));
  return address;
}

static const char *byte_count(Emitter *emitter, int64_t bytes) {
  return leave_hole(emitter, (Hole){"long", text(emitter, "%" PRId64, bytes), "integer", false});
}

const char *address_text(Emitter *emitter, Address address) {
  if (!address.variable)
    return byte_count(emitter, address.constant);
  if (address.constant == 0)
    return address.variable;
  return text(emitter, "%s %c %s", address.variable, address.constant < 0 ? '-' : '+',
              byte_count(emitter, address.constant < 0 ? -address.constant : address.constant));
}

static const char *pointer_to(Emitter *emitter, const Access *access, bool writes) {
  const char *offset = address_text(emitter, offset_of(emitter, access, false));
  return text(emitter, "%s + %s", emitter->array_base(emitter, access->array, writes), offset);
}

// Only arrays of one scalar type guarantee aligned addresses.
static bool is_packed(const Access *access, Scalar type) {
  return access->array->scalar == SCALAR_COUNT && scalar_info[type].bytes > 1;
}

const char *stored_type(Emitter *emitter, const Access *access, Scalar type) {
  bool is_loose = emitter->dialect != OPENCL_KERNEL && is_packed(access, type);
  return is_loose ? text(emitter, "hs_packed_%s", c_type(type)) : c_type(type);
}

const char *element_of(Emitter *emitter, const Access *access, Scalar type, bool writes) {
  bool is_global = emitter->dialect == OPENCL_KERNEL && !is_on_stack(emitter, access->array);
  return text(emitter, "*(%s%s%s *)(%s)", is_global ? "__global " : "", writes ? "" : "const ",
              stored_type(emitter, access, type), pointer_to(emitter, access, writes));
}

static int64_t stack_bytes(Emitter *emitter, const Array *array) {
  int64_t **known = (int64_t **)id_slot(&emitter->stack_bytes, array->id);
  if (!*known) {
    const Usage *usage = usage_of(&emitter->usages, array);
    *known = NEW(emitter->arena, int64_t);
    **known = usage && usage->declaration.instruction ? only_size(usage, -1) : -1;
  }
  return **known;
}

bool is_on_stack(Emitter *emitter, const Array *array) {
  int64_t bytes = stack_bytes(emitter, array);
  return bytes >= 0 && bytes <= emitter->stack_limit;
}

const char *cell_name(Emitter *emitter, const Cell *cell) {
  if (cell->home == HOME_EXTERNAL)
    return cell->name;
  return cell->home == HOME_STATE ? emitter->state_cell(emitter, cell)
                                  : identifier(emitter, cell->name, cell->id);
}

const char *combination(Emitter *emitter, Operator op, const char *old, Value *value) {
  Value *before = value_result(emitter->values, value->type, range_of_type(value->type), 0);
  give_name(emitter, before, FORM_SCALAR, old);
  Value plain = {.kind = VALUE_OPERATION, .type = value->type, .op = op, .wraps = true};
  plain.operand_count = 2;
  plain.operands[0] = before;
  plain.operands[1] = value;
  return scalar_expression(emitter, &plain);
}

static const char *loaded(Emitter *emitter, const Access *access, Scalar type) {
  if (emitter->dialect != OPENCL_KERNEL || !is_packed(access, type))
    return element_of(emitter, access, type, false);
  return text(emitter, "HS_LOAD_PACKED(%s, %d, %s)", c_type(type), scalar_info[type].bytes,
              pointer_to(emitter, access, false));
}

static void store(Emitter *emitter, const Access *access, Scalar type, const char *value) {
  if (emitter->dialect == OPENCL_KERNEL && is_packed(access, type))
    LINE(emitter, "HS_STORE_PACKED(%d, %s, (%s)(%s));", scalar_info[type].bytes,
         pointer_to(emitter, access, true), c_type(type), value);
  else
    LINE(emitter, "%s = %s;", element_of(emitter, access, type, true), value);
}

static const char *define(Emitter *emitter, Scalar type, const char *expression) {
  const char *name = fresh_name(emitter, "t");
  LINE(emitter, "const %s %s = %s;", c_type(type), name, expression);
  return name;
}

static void emit_declaration(Emitter *emitter, const Instruction *instruction) {
  const Array *array = instruction->array;
  if (!array) {
    LINE(emitter, "%s %s = 0;", c_type(instruction->cell->type),
         cell_name(emitter, instruction->cell));
  } else if (is_on_stack(emitter, array)) {
    Scalar type = array->scalar == SCALAR_COUNT ? SCALAR_UCHAR : array->scalar;
    int64_t count = stack_bytes(emitter, array) / scalar_info[type].bytes;
    const char *name = identifier(emitter, array->name, array->id);
    // Vector code may read past either end of it.
    const char *slack = emitter->dialect == CPU_KERNEL ? "HS_SLACK" : "0";
    LINE(emitter, "%s %s_memory[%" PRId64 " + 2 * %s / %d];", c_type(type), name, count ? count : 1,
         slack, scalar_info[type].bytes);
    LINE(emitter, "uchar *const %s = (uchar *)%s_memory + %s;", name, name, slack);
  }
}

static void emit_zeroing(Emitter *emitter, const Instruction *create) {
  if (create->is_overwritten)
    return;
  const char *base = emitter->array_base(emitter, create->access->array, true);
  const char *bytes = bytes_of(emitter, create->access, 0);
  Scalar scalar = create->access->array->scalar;
  Scalar unit = scalar == SCALAR_COUNT ? SCALAR_UCHAR : scalar;
  if (emitter->dialect == OPENCL_KERNEL)
    LINE(emitter, "for (int at = 0; at < %s / %d; at++) ((%s *)%s)[at] = 0;", bytes,
         scalar_info[unit].bytes, c_type(unit), base);
  else
    LINE(emitter, "__builtin_memset(%s, 0, %s);", base, bytes);
}

void emit_fault(Emitter *emitter, const char *condition, int site) {
  if (emitter->dialect == OPENCL_KERNEL)
    LINE(emitter, "if (%s) { atomic_xchg(fault, %d); return; }", condition, site);
  else
    LINE(emitter, "if (__builtin_expect(%s, 0)) { site = %s; goto done; }", condition,
         scalar_of(emitter, value_int(emitter->values, site)));
}

void reserve_scratch(Emitter *emitter, const Instruction *create, const char *bytes) {
  if (is_on_stack(emitter, create->access->array))
    return;
  const char *name = emitter->array_base(emitter, create->access->array, true);
  emit_fault(emitter, text(emitter, "!(%s = hs_reserve(&%s_scratch, %s))", name, name, bytes),
             create->site);
}

static void emit_scoped(Emitter *emitter, const Block *block) {
  int scope = begin_scope(emitter);
  emit_block(emitter, block);
  end_scope(emitter, scope);
}

static void emit_flat_if(Emitter *emitter, const Instruction *branch) {
  const char *label = fresh_name(emitter, "if");
  LINE(emitter, "if (!%s) goto %s_else;", scalar_of(emitter, branch->value), label);
  emit_scoped(emitter, &branch->body);
  LINE(emitter, "goto %s_end;", label);
  LINE(emitter, "%s_else:;", label);
  emit_scoped(emitter, &branch->otherwise);
  LINE(emitter, "%s_end:;", label);
}

static void emit_if(Emitter *emitter, const Instruction *branch) {
  if (emitter->out->indent >= MAX_NESTING) {
    emit_flat_if(emitter, branch);
    return;
  }
  LINE(emitter, "if (%s) {", scalar_of(emitter, branch->value));
  emit_scoped(emitter, &branch->body);
  if (branch->otherwise.count) {
    LINE(emitter, "} else {");
    emit_scoped(emitter, &branch->otherwise);
  }
  LINE(emitter, "}");
}

void emit_loop_head(Emitter *emitter, const Instruction *loop, const char *count) {
  const char *index = give_name(emitter, loop->result, FORM_SCALAR, fresh_name(emitter, "i"));
  LINE(emitter, "for (%s %s = 0;%s; %s++) {", c_type(loop->result->type), index,
       count ? text(emitter, " %s < %s", index, count) : "", index);
}

static void emit_loop(Emitter *emitter, const Instruction *loop) {
  const char *count = loop->value ? scalar_of(emitter, loop->value) : NULL;
  int scope = begin_scope(emitter);
  emit_loop_head(emitter, loop, count);
  emit_block(emitter, &loop->body);
  end_scope(emitter, scope);
  LINE(emitter, "}");
}

void emit_instruction(Emitter *emitter, const Instruction *instruction) {
  Value *result = instruction->result;
  Value *value = instruction->value;
  const Access *access = instruction->access;
  switch (instruction->kind) {
  case DO_DECLARE:
    emit_declaration(emitter, instruction);
    break;
  case DO_GET:
  case DO_LOAD:
    give_name(emitter, result, FORM_SCALAR,
              define(emitter, result->type,
                     access ? loaded(emitter, access, result->type)
                            : cell_name(emitter, instruction->cell)));
    break;
  case DO_SET:
    LINE(emitter, "%s = %s;", cell_name(emitter, instruction->cell), scalar_of(emitter, value));
    break;
  case DO_STORE:
    store(emitter, access, value->type, scalar_of(emitter, value));
    break;
  case DO_REDUCE: {
    const char *old = define(emitter, value->type, loaded(emitter, access, value->type));
    store(emitter, access, value->type, combination(emitter, instruction->op, old, value));
    break;
  }
  case DO_CREATE:
    emit_zeroing(emitter, instruction);
    break;
  case DO_CHECK:
    emit_fault(emitter, text(emitter, "!%s", scalar_of(emitter, value)), instruction->site);
    break;
  case DO_IF:
    emit_if(emitter, instruction);
    break;
  case DO_LOOP:
  case DO_FORALL:
    emit_loop(emitter, instruction);
    break;
  case DO_EXIT:
    LINE(emitter, "if (%s) break;", scalar_of(emitter, value));
    break;
  default: // the rest occur only in host code, which emits them itself
    break;
  }
}

void emit_block(Emitter *emitter, const Block *block) {
  FOR_EACH(instruction, *block) {
    mark_source(emitter, instruction);
    if (!emitter->instruction(emitter, instruction))
      emit_instruction(emitter, instruction);
  }
}
