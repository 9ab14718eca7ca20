// Making values, and keeping each one unique.
#include "codegen/ir/value.h"

#include "codegen/ir/operations.h"
#include "codegen/ir/range.h"
#include "codegen/ir/reals.h"

#include <string.h>

static uint64_t hash_value(const Value *value) {
  uint64_t hash = (uint64_t)value->number.integer;
  hash = hash * 31 + ((value->kind * 16U + value->type) * 64U + value->op) * 8U + value->edge;
  for (int i = 0; i < value->operand_count; i++)
    hash = hash * 1000003 + (uint64_t)value->operands[i]->id;
  return (hash * 0x9E3779B97F4A7C15U) >> 32;
}

static bool same_value(const Value *left, const Value *right) {
  return left->kind == right->kind && left->type == right->type && left->op == right->op &&
         left->edge == right->edge && left->number.integer == right->number.integer &&
         left->operands[0] == right->operands[0] && left->operands[1] == right->operands[1] &&
         left->operands[2] == right->operands[2];
}

static Value **bucket_of(Values *values, const Value *value) {
  return &values->buckets[hash_value(value) % (uint64_t)values->bucket_count];
}

static void add_to_bucket(Values *values, Value *value) {
  Value **bucket = bucket_of(values, value);
  value->next_in_bucket = *bucket;
  *bucket = value;
}

static void grow_buckets(Values *values) {
  Value **old = values->buckets;
  int old_count = values->bucket_count;
  values->bucket_count = 4 * values->count + 1024;
  values->buckets = NEW_ARRAY(values->arena, Value *, values->bucket_count);
  for (int i = 0; i < old_count; i++) {
    for (Value *value = old[i], *next; value; value = next) {
      next = value->next_in_bucket;
      add_to_bucket(values, value);
    }
  }
}

static Value *new_value(Values *values, Value pattern) {
  pattern.id = values->count++;
  return arena_copy(values->arena, &pattern, sizeof pattern);
}

Value *value_intern(Values *values, Value pattern) {
  if (values->count >= values->bucket_count)
    grow_buckets(values);
  for (Value *known = *bucket_of(values, &pattern); known; known = known->next_in_bucket)
    if (same_value(known, &pattern))
      return known;
  for (int i = 0; i < pattern.operand_count; i++)
    if (pattern.operands[i]->depth > pattern.depth)
      pattern.depth = pattern.operands[i]->depth;
  pattern.reals = values->has_loose_floats ? any_reals() : infer_reals(&pattern);
  range_infer(&pattern);
  if (!is_constant(&pattern) && !is_float(pattern.type) && pattern.range.low == pattern.range.high)
    return value_integer(values, pattern.type, pattern.range.low);
  Value *value = new_value(values, pattern);
  add_to_bucket(values, value);
  return value;
}

Value *value_unsimplified(Values *values, Operator op, Scalar type, Value *const *operands) {
  Value pattern = {.kind = VALUE_OPERATION, .type = type, .op = op};
  pattern.operand_count = operations[op].operand_count;
  memcpy(pattern.operands, operands, sizeof *operands * (size_t)pattern.operand_count);
  return value_intern(values, pattern);
}

Value *value_constant(Values *values, Scalar type, Number number) {
  return value_intern(values, (Value){.kind = VALUE_CONSTANT, .type = type, .number = number});
}

Value *value_integer(Values *values, Scalar type, Wide integer) {
  return value_constant(values, type, number_from_integer(type, (int64_t)integer));
}

Value *value_int(Values *values, int64_t integer) {
  return value_integer(values, SCALAR_INT, integer);
}

Value *value_real(Values *values, Scalar type, double real) {
  return value_constant(values, type, number_from_double(type, real));
}

Value *value_boolean(Values *values, bool truth) {
  return value_integer(values, SCALAR_BOOLEAN, truth);
}

Value *value_result(Values *values, Scalar type, Range range, int depth) {
  Value result = {.kind = VALUE_RESULT, .type = type, .range = range, .depth = depth};
  result.reals = any_reals();
  return new_value(values, result);
}

Value *value_stand_in(Values *values, const Value *value) {
  Value *result = value_result(values, value->type, value->range, value->depth);
  result->reals = value->reals;
  return result;
}

Value *value_index(Values *values, Value *count, int depth) {
  Value index = {.kind = VALUE_INDEX, .type = SCALAR_LONG, .limit = count, .depth = depth};
  index.range.high = INT64_MAX - 1;
  if (count) {
    index.type = count->type;
    index.range.high = count->range.high > 0 ? count->range.high - 1 : 0;
  }
  return new_value(values, index);
}

int power_of_two(const Value *value) {
  if (!is_constant(value) || is_float(value->type))
    return -1;
  Wide integer = value->range.low;
  return integer > 0 && !(integer & (integer - 1)) ? __builtin_ctzll((uint64_t)integer) : -1;
}

// Open addressing over (value, entry) pairs, because a pass sees few of all the values there are.
static void **find_slot(const ValueTable *table, const Value *value) {
  size_t mask = (size_t)table->capacity - 1;
  size_t at = ((size_t)value->id * 2654435761U) & mask;
  while (table->entries[2 * at] && table->entries[2 * at] != value)
    at = (at + 1) & mask;
  return &table->entries[2 * at];
}

void *table_get(const ValueTable *table, const Value *value) {
  return table->capacity ? find_slot(table, value)[1] : NULL;
}

static void grow_table(ValueTable *table) {
  ValueTable old = *table;
  table->capacity = old.capacity ? 4 * old.capacity : 64;
  table->entries = NEW_ARRAY(table->arena, void *, 2 * (size_t)table->capacity);
  for (int i = 0; i < old.capacity; i++)
    if (old.entries[2 * i])
      memcpy(find_slot(table, old.entries[2 * i]), &old.entries[2 * i], 2 * sizeof(void *));
}

void table_set(ValueTable *table, const Value *value, void *entry) {
  if (2 * table->count >= table->capacity)
    grow_table(table);
  void **slot = find_slot(table, value);
  table->count += !slot[0];
  slot[0] = (void *)value;
  slot[1] = entry;
}
