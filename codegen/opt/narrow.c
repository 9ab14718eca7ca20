// Narrowing of arrays. A program may keep sums of bytes in an `int[][]`; the array then holds
// shorts, and loads from it have the range of what was stored, so the lanes after it stay narrow.
// Floats that are all exact multiples of one power of two are kept as those multiples.
#include "codegen/analysis/producer.h"
#include "codegen/ir/fixed.h"
#include "codegen/ir/range.h"
#include "codegen/opt/passes.h"

#include <limits.h>
#include <math.h>

enum { MAX_SHIFT = 16 };

// What an array is given.
typedef struct Contents {
  Range range;
  int exponent;    // of floats
  int bias;        // is taken off what is stored
  ValueList whole; // for each mention that stores: the value as an integer
} Contents;

static bool find_exponent(Values *values, const Usage *usage, int *exponent) {
  int highest = INT_MIN;
  *exponent = INT_MAX;
  FOR_EACH(mention, usage->mentions) {
    Fixed fixed;
    if (mention.instruction->kind != DO_STORE)
      continue;
    if (!as_fixed(values, mention.instruction->value, &fixed) || fixed.may_be_negative_zero)
      return false;
    if (is_integer_constant(fixed.whole, 0))
      continue;
    *exponent = fixed.exponent < *exponent ? fixed.exponent : *exponent;
    highest = fixed.exponent > highest ? fixed.exponent : highest;
  }
  return highest != INT_MIN && highest <= *exponent + MAX_SHIFT;
}

static Value *whole_of(Values *values, Value *value, int exponent) {
  Fixed fixed;
  if (!as_fixed(values, value, &fixed))
    return value;
  if (is_integer_constant(fixed.whole, 0))
    return fixed.whole;
  int64_t scale = (int64_t)1 << (fixed.exponent - exponent);
  return value_binary(values, OP_MULTIPLY, fixed.whole, value_int(values, scale));
}

static bool find_contents(Module *module, const Usage *usage, Contents *contents) {
  const Array *array = usage->array;
  Values *values = &module->values;
  if (array->home != HOME_LOCAL || array->scalar == SCALAR_COUNT ||
      array->scalar == SCALAR_BOOLEAN ||
      usage->counts[DO_STORE] + usage->counts[DO_LOAD] + usage->counts[DO_CREATE] <
          usage->mentions.count ||
      (is_float(array->scalar) && !find_exponent(values, usage, &contents->exponent)))
    return false;
  FOR_EACH(mention, usage->mentions) {
    Value *whole = NULL;
    if (mention.instruction->kind == DO_STORE) {
      whole = whole_of(values, mention.instruction->value, contents->exponent);
      contents->range = range_union(contents->range, whole->range);
    }
    APPEND(module->arena, contents->whole, whole);
  }
  if (is_float(array->scalar))
    return range_contains((Range){-(1 << 24), 1 << 24}, contents->range);
  return range_contains(array->range, contents->range) &&
         !range_contains(contents->range, array->range);
}

static Value *plus(Values *values, Value *value, int amount) {
  return value_binary(values, OP_ADD, value_cast(values, SCALAR_INT, value),
                      value_int(values, amount));
}

// A load becomes a branch that is always taken, to make room for the conversion after it.
static void convert_load(Module *module, Instruction *load, Scalar type, const Contents *contents) {
  Values *values = &module->values;
  Instruction old = *load;
  *load = (Instruction){.kind = DO_IF, .value = value_boolean(values, true)};
  Builder builder = {module, &load->body, old.result->depth, old.location, old.filter};
  Value *value = build_load(&builder, old.access, type);
  if (contents->bias)
    value = plus(values, value, contents->bias);
  value = value_cast(values, old.result->type, value);
  if (contents->exponent != 0)
    value = value_binary(values, OP_MULTIPLY, value,
                         value_real(values, value->type, ldexp(1, contents->exponent)));
  build(&builder, (Instruction){.kind = DO_BIND, .result = old.result, .value = value});
}

static void retype(Module *module, const Usage *usage, Scalar type, const Contents *contents) {
  Values *values = &module->values;
  Array *array = usage->array;
  int factor = scalar_info[array->scalar].bytes / scalar_info[type].bytes;
  array->scalar = type;
  array->element_bytes /= factor;
  FOR_EACH(mention, usage->mentions) {
    Instruction *instruction = mention.instruction;
    if (instruction->kind == DO_CREATE)
      continue;
    Access *access = instruction->access;
    access->offset = value_binary(values, OP_DIVIDE, access->offset, value_int(values, factor));
    Value *whole = contents->whole.items[mention_at];
    if (whole)
      instruction->value =
          value_cast(values, type, contents->bias ? plus(values, whole, -contents->bias) : whole);
    else
      convert_load(module, instruction, type, contents);
  }
}

// Whether no load can meet one of the zeros that a new array holds.
static bool is_all_written(Arena *arena, Usages *usages, const Block *block, const Array *array) {
  FOR_EACH(instruction, *block) {
    Producer producer;
    if (instruction->kind == DO_FORALL
            ? find_producer(arena, usages, block, instruction_at, &producer) &&
                  list_has_array(&producer.arrays, array)
            : is_all_written(arena, usages, &instruction->body, array) ||
                  is_all_written(arena, usages, &instruction->otherwise, array))
      return true;
  }
  return false;
}

bool narrow_arrays(Module *module, Routine *routine) {
  Usages usages = find_usages(module->arena, &routine->body);
  bool changed = false;
  FOR_EACH(usage, usages.all) {
    Contents contents = {0};
    if (!find_contents(module, usage, &contents))
      continue;
    Array *array = usage->array;
    // Weighted sums go in pairs of signed shorts.
    if (is_float(array->scalar) && contents.range.high > INT16_MAX &&
        range_narrowest_type(contents.range) == SCALAR_USHORT &&
        is_all_written(module->arena, &usages, &routine->body, array))
      contents.bias = -INT16_MIN;
    array->range = (Range){contents.range.low - contents.bias, contents.range.high - contents.bias};
    Scalar type = range_narrowest_type(array->range);
    if (is_float(array->scalar) || scalar_info[type].bytes < scalar_info[array->scalar].bytes)
      retype(module, usage, type, &contents);
    changed = true;
  }
  return changed;
}
