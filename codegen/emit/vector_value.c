// Values as vectors: their names, and finding each in the width and order that its user wants.
#include "codegen/emit/vector_selection.h"
#include "codegen/ir/range.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

enum { LONGEST_PERIOD = 4 }; // no vector has fewer lanes

static const char splat_prefix[] = "all";

int part_count(const Vectors *vectors, int width) {
  return vectors->lanes * width / vectors->emitter->module->options.vector_bytes;
}

const char *part(const Vectors *vectors, Vector vector, int number) {
  assert(vector.name);
  if (vector.name[0] == splat_prefix[0])
    return vector.name;
  return text(vectors->emitter, "%s_%d", vector.name, number);
}

const char *lane_type(const Vectors *vectors, int width, char kind) {
  return text(vectors->emitter, "%c%d", kind, 8 * width);
}

const char *vector_type(const Vectors *vectors, Vector vector) {
  return lane_type(vectors, vector.width, vector.is_float ? 'f' : 'u');
}

Vector new_vector(Vectors *vectors, int width, bool is_float) {
  return (Vector){fresh_name(vectors->emitter, "v"), width, is_float};
}

void define_part(Vectors *vectors, Vector vector, int number, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *expression = arena_format_list(vectors->emitter->arena, format, arguments);
  va_end(arguments);
  const char *type = vector_type(vectors, vector);
  LINE(vectors->emitter, "const hs_%s %s = (hs_%s)(%s);", type, part(vectors, vector, number), type,
       expression);
}

bool is_uniform(Vectors *vectors, Value *value) {
  return spread_of(vectors->divergence, value).variation == UNIFORM;
}

int width_for(const Vectors *vectors, Scalar type, Range range) {
  Scalar held = is_float(type) ? type : range_narrowest_type(range);
  int width = held == SCALAR_COUNT ? 8 : scalar_info[held].bytes;
  return width > vectors->narrowest ? width : vectors->narrowest;
}

// Logic on masks follows its first operand that varies, so that it seldom changes their width.
int natural_width(Vectors *vectors, Value *value) {
  while (value->type == SCALAR_BOOLEAN && is_modular(value))
    value = value->operands[value->operand_count > 1 && is_uniform(vectors, value->operands[0])];
  if (value->type == SCALAR_BOOLEAN && value->operand_count && !is_uniform(vectors, value))
    return working_width(vectors, value);
  return width_for(vectors, value->type, value->range);
}

int working_width(Vectors *vectors, Value *value) {
  return choice_for(vectors, value)->width;
}

Vector each_part(Vectors *vectors, int width, bool is_float, const char *pattern,
                 const Vector *operands) {
  Vector result = new_vector(vectors, width, is_float);
  for (int number = 0; number < part_count(vectors, width); number++) {
    Writer expression = {.arena = vectors->emitter->arena};
    for (const char *at = pattern; *at; at++)
      write_text(&expression,
                 *at == '@' ? part(vectors, operands[*++at - '0'], number) : (char[]){*at, 0});
    define_part(vectors, result, number, "%s", writer_text(&expression));
  }
  return result;
}

// ---- Names ----

Selection *selection_of(Vectors *vectors) {
  if (vectors->selection)
    return vectors->selection;
  Arena *arena = vectors->emitter->arena;
  Selection *selection = vectors->selection = NEW(arena, Selection);
  *selection = (Selection){.base = IN_ORDER, .loads.arena = arena, .shared.arena = arena};
  for (int width = 1; width <= 4; width *= 2)
    selection->choices[width].arena = arena;
  selection->twins[1].arena = selection->twins[2].arena = arena;
  return selection;
}

static const Value *name_bearer(Vectors *vectors, const Value *value, int width, int base) {
  if (width <= base)
    return value;
  ValueTable *twins = &selection_of(vectors)->twins[base];
  if (!table_get(twins, value))
    table_set(twins, value, value_stand_in(vectors->values, value));
  return table_get(twins, value);
}

Vector named_vector(Vectors *vectors, const Value *value, int width, int base) {
  return (Vector){known_name(vectors->emitter, name_bearer(vectors, value, width, base), width),
                  width, is_float(value->type)};
}

static Vector name_in_order(Vectors *vectors, const Value *value, Vector vector, int base) {
  give_name(vectors->emitter, name_bearer(vectors, value, vector.width, base), vector.width,
            vector.name);
  return vector;
}

void name_vector(Vectors *vectors, const Value *value, Vector vector) {
  name_in_order(vectors, value, vector, IN_ORDER);
}

const char *shared_name(Vectors *vectors, const char *type, const char *expression) {
  Emitter *emitter = vectors->emitter;
  void **bearer =
      text_slot(&selection_of(vectors)->shared, expression, (int64_t)strlen(expression));
  if (!*bearer)
    *bearer = value_result(vectors->values, SCALAR_INT, (Range){0, 1}, 0);
  if (!known_name(emitter, *bearer, FORM_SCALAR))
    LINE(emitter, "const %s %s = %s;", type,
         give_name(emitter, *bearer, FORM_SCALAR, fresh_name(emitter, "v")), expression);
  return known_name(emitter, *bearer, FORM_SCALAR);
}

// The value's vector of this width in the current order, if it is in scope in any.
static Vector recall(Vectors *vectors, const Value *value, int width) {
  static const int bases[] = {IN_ORDER, 1, 2};
  int base = selection_of(vectors)->base;
  Vector vector = named_vector(vectors, value, width, base);
  for (int i = 0; i < 3 && !vector.name; i++) {
    Vector other = named_vector(vectors, value, width, bases[i]);
    if (other.name)
      vector = name_in_order(vectors, value, reorder(vectors, other, bases[i], base), base);
  }
  return vector;
}

// ---- Finding vectors ----

static Vector splat(Vectors *vectors, Value *value, int width) {
  Emitter *emitter = vectors->emitter;
  const char *scalar = scalar_of(emitter, value);
  Vector vector = {fresh_name(emitter, splat_prefix), width, is_float(value->type)};
  define_part(vectors, vector, 0, "hs_splat_%s(%s%s)", vector_type(vectors, vector),
              value->type == SCALAR_BOOLEAN ? "-(long)" : "", scalar);
  return vector;
}

// Only the bits of `mask` count in the steps from the first lane, whose value is `first`.
static Vector ramp(Vectors *vectors, Value *value, const char *first, int width, int64_t mask) {
  Emitter *emitter = vectors->emitter;
  int64_t stride = spread_of(vectors->divergence, value).stride;
  Vector vector = new_vector(vectors, width, false);
  const char *type = vector_type(vectors, vector);
  int base = selection_of(vectors)->base;
  int ratio = width > base ? width / base : 1;
  int per_part = lanes_per_part(vectors, width);
  int per_block = 16 / width;
  for (int number = 0; number < part_count(vectors, width); number++) {
    const char *steps = "";
    for (int at = 0; at < per_part; at++) {
      int block = at / per_block * ratio + number % ratio;
      int lane = number / ratio * ratio * per_part + block * per_block + at % per_block;
      steps = with_item(emitter->arena, steps, text(emitter, "%" PRId64, lane * stride & mask));
    }
    define_part(vectors, vector, number, "hs_splat_%s(%s) + (hs_%s){%s}", type, first, type, steps);
  }
  return vector;
}

bool is_periodic(Vectors *vectors, Value *value) {
  return is_operation(value, OP_AND) && value->type == SCALAR_INT &&
         is_constant(value->operands[1]) &&
         range_contains((Range){0, LONGEST_PERIOD - 1}, value->operands[1]->range) &&
         spread_of(vectors->divergence, value->operands[0]).variation == AFFINE;
}

// It is the same in every vector of a run, so the C compiler moves it, and what follows from it,
// out of the loop.
static Vector periodic(Vectors *vectors, Value *value, int width) {
  Emitter *emitter = vectors->emitter;
  Value *affine = value->operands[0];
  const char *first = text(emitter, "%s + %" PRId64 " * %s",
                           scalar_of(emitter, at_index_zero(vectors->divergence, affine)),
                           spread_of(vectors->divergence, affine).stride, vectors->phase);
  Vector all = ramp(vectors, affine, first, width, LONGEST_PERIOD - 1);
  return each_part(vectors, width, false,
                   text(emitter, "@0 & %d", (int)value->operands[1]->range.low), &all);
}

static Vector resize(Vectors *vectors, Value *value, Vector vector, int width) {
  int base = selection_of(vectors)->base;
  bool is_mask = value->type == SCALAR_BOOLEAN;
  name_in_order(vectors, value, vector, base);
  if (vector.width > width)
    vector = narrow(vectors, vector, is_mask ? (Range){-1, 0} : value->range, width);
  while (vector.width < width) {
    Vector next = named_vector(vectors, value, 2 * vector.width, base);
    vector = next.name ? next : widen(vectors, vector, is_mask || value->range.low < 0);
    name_in_order(vectors, value, vector, base);
  }
  return name_in_order(vectors, value, vector, base);
}

static Vector find_pinned(Vectors *vectors, Value *value, int width) {
  int base = selection_of(vectors)->base;
  const LateLoad *load = late_load(vectors, value);
  if (load) {
    int least = memory_width(vectors, load->type);
    int held = width > base ? base : width > 4 ? 4 : width;
    held = held > least ? held : least;
    if (!named_vector(vectors, value, held, IN_ORDER).name)
      name_vector(vectors, value, load_now(vectors, load, held));
    return recall(vectors, value, held);
  }
  Vector vector = {0};
  int whole = natural_width(vectors, value);
  for (int held = whole; held <= 8 && !vector.name; held *= 2)
    vector = recall(vectors, value, held);
  for (int held = whole / 2; held >= 1 && !vector.name; held /= 2)
    vector = recall(vectors, value, held);
  return vector;
}

// `own` is the width to work in. The result is no wider, and holds all that `width` bytes can.
static Vector compute(Vectors *vectors, Value *value, int own, int width) {
  const Choice *choice = choice_for(vectors, value);
  int whole = natural_width(vectors, value);
  int least = width < whole ? whole : width < own ? width : own;
  if (choice->way == BY_OPERATOR)
    return by_operator(vectors, value, own);
  if (choice->way == BY_ROUNDING)
    return from_float(vectors, choice, value->range, least);
  Vector operands[3] = {0};
  for (int i = 0; i < choice->operand_count; i++)
    operands[i] = operand_of(vectors, choice->operands[i], own);
  if (choice->way == BY_CLAMPING)
    return clamp_into(vectors, operands[0], choice->operands[0]->range, value->range, least);
  return each_part(vectors, own, is_float(value->type), choice->pattern, operands);
}

static Vector find_computed(Vectors *vectors, Value *value, int width) {
  Selection *selection = selection_of(vectors);
  const Choice *choice = choice_for(vectors, value);
  int own = choice->width;
  if (choice->way == BY_EQUAL) {
    bool is_as_narrow = natural_width(vectors, choice->operands[0]) <= own;
    return operand_of(vectors, choice->operands[0], is_as_narrow || width < own ? width : own);
  }
  if (choice->way == BY_OPERATOR && is_modular(value) && width < own)
    own = width;
  Vector known = recall(vectors, value, own);
  int whole = natural_width(vectors, value);
  if (!known.name && whole < own)
    known = recall(vectors, value, whole);
  if (known.name)
    return known;
  int base = selection->base;
  if (own <= base)
    selection->base = own > width ? choose_base(vectors, value, width) : IN_ORDER;
  Vector vector = compute(vectors, value, own, width);
  if (vector.width > width)
    vector = resize(vectors, value, vector, width);
  selection->base = base;
  return vector;
}

Vector operand_of(Vectors *vectors, Value *value, int width) {
  if (is_float(value->type))
    width = scalar_info[value->type].bytes;
  Variation variation = spread_of(vectors->divergence, value).variation;
  Vector vector = variation == UNIFORM ? named_vector(vectors, value, width, IN_ORDER)
                                       : recall(vectors, value, width);
  if (vector.name)
    return vector;
  if (variation == UNIFORM)
    return name_in_order(vectors, value, splat(vectors, value, width), IN_ORDER);
  if (variation == AFFINE)
    vector = ramp(vectors, value, scalar_of(vectors->emitter, value), width < 4 ? width : 4, -1);
  else if (vectors->phase && is_periodic(vectors, value))
    vector = periodic(vectors, value, width);
  else
    vector = (is_pinned(value) ? find_pinned : find_computed)(vectors, value, width);
  return resize(vectors, value, vector, width);
}

Vector vector_of(Vectors *vectors, Value *value, int width) {
  Selection *selection = selection_of(vectors);
  int base = selection->base;
  selection->base = IN_ORDER;
  Vector vector = operand_of(vectors, value, width);
  selection->base = base;
  return vector;
}

const char *any_lane(Vectors *vectors, Value *condition) {
  Vector mask = vector_of(vectors, condition, natural_width(vectors, condition));
  const char *all = part(vectors, mask, 0);
  for (int number = 1; number < part_count(vectors, mask.width); number++)
    all = text(vectors->emitter, "%s | %s", all, part(vectors, mask, number));
  return text(vectors->emitter, "hs_any(%s)", all);
}
