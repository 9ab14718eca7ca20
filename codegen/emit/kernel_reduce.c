#include "codegen/emit/kernel_reduce.h"

#include "codegen/ir/range.h"
#include "rt/program.h"

#include <inttypes.h>

// Every device has 32 KB of local memory.
enum { MAX_TOTALS = 7, MAX_TABLE_ELEMENTS = 4096, FAN_IN = 16 };

// A fixed element, or a whole array of 4-byte integers.
typedef struct Partial {
  const Instruction *reduce; // one of those into it
  const char *name;
  const char *length; // of a table: its elements, or 0 where the array is too large for it
} Partial;

struct Partials {
  LIST(Partial) totals;
  LIST(Partial) tables;
};

static bool is_shared(const Emitter *emitter, const Array *array) {
  int number = segment_array_number(emitter->segment, array);
  return number >= 0 && emitter->segment->arrays.items[number].role == ROLE_REDUCE;
}

bool shares_reductions(Emitter *emitter) {
  FOR_EACH(usage, emitter->usages.all) {
    if (is_shared(emitter, usage->array))
      return true;
  }
  return false;
}

static const char *identity_of(Emitter *emitter, const Instruction *reduce) {
  Scalar type = reduce->value->type;
  Range range = range_of_type(type);
  Wide identity = reduce->op == OP_MULTIPLY ? 1
                  : reduce->op == OP_MIN    ? range.high
                  : reduce->op == OP_MAX    ? range.low
                  : reduce->op == OP_AND    ? (range.low < 0 ? -1 : range.high)
                                            : 0;
  return scalar_of(emitter, value_integer(emitter->values, type, identity));
}

static const char *combined(Emitter *emitter, const Instruction *reduce, const char *old,
                            const char *other) {
  Scalar type = reduce->value->type;
  Value *value = value_result(emitter->values, type, range_of_type(type), 0);
  give_name(emitter, value, FORM_SCALAR, other);
  return combination(emitter, reduce->op, old, value);
}

static bool has_word_atomic(const Instruction *reduce) {
  return scalar_info[reduce->value->type].bytes == 4 && reduce->op != OP_MULTIPLY;
}

static void emit_atomic(Emitter *emitter, const Instruction *reduce, const char *element,
                        const char *value) {
  Scalar type = reduce->value->type;
  int bytes = scalar_info[type].bytes;
  if (has_word_atomic(reduce) || (bytes == 8 && reduce->op == OP_ADD))
    LINE(emitter, "%s_%s(&%s, (%s)%s);", bytes == 4 ? "atomic" : "atom",
         operations[reduce->op].name, element, c_type(type), value);
  else
    LINE(emitter, "HS_UPDATE%s(%s, (__global uchar *)&%s, %s);", bytes == 8 ? "_LONG" : "",
         c_type(type), element, combined(emitter, reduce, "old", value));
}

static const Partial *total_for(const Partials *partials, const Access *access) {
  for (int i = 0; i < partials->totals.count; i++) {
    const Access *own = partials->totals.items[i].reduce->access;
    if (own->array == access->array && constant_offset(own, 0) == constant_offset(access, 0))
      return &partials->totals.items[i];
  }
  return NULL;
}

static const Partial *table_for(const Partials *partials, const Access *access) {
  for (int i = 0; i < partials->tables.count; i++)
    if (partials->tables.items[i].reduce->access->array == access->array)
      return &partials->tables.items[i];
  return NULL;
}

static void add_total(Emitter *emitter, Partials *partials, const Instruction *reduce) {
  const char *name = fresh_name(emitter, "total");
  const char *type = c_type(reduce->value->type);
  LINE(emitter, "__local %s %s_all[%d];", type, name, HS_MOST_GROUP_ITEMS);
  LINE(emitter, "%s %s = %s;", type, name, identity_of(emitter, reduce));
  APPEND(emitter->arena, partials->totals, (Partial){reduce, name, NULL});
}

static void add_table(Emitter *emitter, Partials *partials, const Instruction *reduce, int *room) {
  int64_t bytes = constant_bytes(reduce->access, 0);
  int64_t capacity = bytes < 0 ? *room : bytes / 4;
  if (capacity == 0 || capacity > *room)
    return;
  *room -= (int)capacity;
  Partial table = {reduce, fresh_name(emitter, "table"), fresh_name(emitter, "length")};
  const char *size = bytes_of(emitter, reduce->access, 0);
  LINE(emitter, "__local %s %s[%" PRId64 "];", c_type(reduce->value->type), table.name, capacity);
  LINE(emitter, "const int %s = %s <= %" PRId64 " ? (int)(%s / 4) : 0;", table.length, size,
       4 * capacity, size);
  LINE(emitter, "HS_SHARE_OUT(at, %s) %s[at] = %s;", table.length, table.name,
       identity_of(emitter, reduce));
  APPEND(emitter->arena, partials->tables, table);
}

Partials *begin_partials(Emitter *emitter) {
  Partials *partials = NEW(emitter->arena, Partials);
  Block all = flatten(emitter->arena, &emitter->stage->body);
  int room = MAX_TABLE_ELEMENTS;
  FOR_EACH(reduce, all) {
    if (reduce->kind != DO_REDUCE || !is_shared(emitter, reduce->access->array) ||
        !emitter->module->options.optimise || total_for(partials, reduce->access))
      continue;
    if (constant_offset(reduce->access, 0) >= 0 && partials->totals.count < MAX_TOTALS)
      add_total(emitter, partials, reduce);
    else if (has_word_atomic(reduce) && !table_for(partials, reduce->access))
      add_table(emitter, partials, reduce, &room);
  }
  if (partials->tables.count)
    LINE(emitter, "barrier(CLK_LOCAL_MEM_FENCE);");
  return partials->totals.count || partials->tables.count ? partials : NULL;
}

bool emit_shared_reduction(Emitter *emitter, const Partials *partials, const Instruction *reduce) {
  if (reduce->kind != DO_REDUCE || !is_shared(emitter, reduce->access->array))
    return false;
  const Partial *total = partials ? total_for(partials, reduce->access) : NULL;
  const Partial *table = partials ? table_for(partials, reduce->access) : NULL;
  const char *value = scalar_of(emitter, reduce->value);
  if (total) {
    LINE(emitter, "%s = %s;", total->name, combined(emitter, reduce, total->name, value));
    return true;
  }
  const char *element = element_of(emitter, reduce->access, reduce->value->type, true);
  if (table) {
    const char *offset = address_text(emitter, offset_of(emitter, reduce->access, false));
    LINE(emitter, "if (%s) {", table->length);
    emit_atomic(emitter, reduce, text(emitter, "%s[(uint)(%s) / 4]", table->name, offset), value);
    LINE(emitter, "} else {");
  }
  emit_atomic(emitter, reduce, element, value);
  if (table)
    LINE(emitter, "}");
  return true;
}

// The first `takers` work items each take in every `takers`th of the first `givers`.
static void gather_totals(Emitter *emitter, const Partials *partials, int takers, int givers) {
  FOR_EACH(total, partials->totals)
    LINE(emitter, "%s_all[HS_ITEM] = %s;", total.name, total.name);
  LINE(emitter, "barrier(CLK_LOCAL_MEM_FENCE);");
  LINE(emitter, "for (int at = HS_ITEM + %d; HS_ITEM < %d && at < min(HS_ITEMS, %d); at += %d) {",
       takers, takers, givers, takers);
  FOR_EACH(total, partials->totals)
    LINE(emitter, "%s = %s;", total.name,
         combined(emitter, total.reduce, total.name, text(emitter, "%s_all[at]", total.name)));
  LINE(emitter, "}");
  LINE(emitter, "barrier(CLK_LOCAL_MEM_FENCE);");
}

void end_partials(Emitter *emitter, const Partials *partials) {
  if (partials->totals.count) {
    gather_totals(emitter, partials, FAN_IN, HS_MOST_GROUP_ITEMS);
    gather_totals(emitter, partials, 1, FAN_IN);
  } else {
    LINE(emitter, "barrier(CLK_LOCAL_MEM_FENCE);");
  }
  // An element that nothing was reduced into need not exist.
  FOR_EACH(total, partials->totals) {
    const Instruction *reduce = total.reduce;
    LINE(emitter, "if (HS_ITEM == 0 && %s != %s) {", total.name, identity_of(emitter, reduce));
    emit_atomic(emitter, reduce,
                text(emitter, "*(__global %s *)(%s + %" PRId64 ")", c_type(reduce->value->type),
                     emitter->array_base(emitter, reduce->access->array, true),
                     constant_offset(reduce->access, 0)),
                total.name);
    LINE(emitter, "}");
  }
  FOR_EACH(table, partials->tables) {
    const Instruction *reduce = table.reduce;
    LINE(emitter, "HS_SHARE_OUT(at, %s) if (%s[at] != %s) {", table.length, table.name,
         identity_of(emitter, reduce));
    emit_atomic(emitter, reduce,
                text(emitter, "((__global %s *)%s)[at]", c_type(reduce->value->type),
                     emitter->array_base(emitter, reduce->access->array, true)),
                text(emitter, "%s[at]", table.name));
    LINE(emitter, "}");
  }
}
