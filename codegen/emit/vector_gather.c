#include "codegen/emit/vector_gather.h"

#include "codegen/ir/linear.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
  WORD_BYTES = 4,
  BLOCK_BYTES = 16,
  MAX_WINDOW_WORDS = 32,
  MAX_OVERREAD = 128,   // by the functions that fetch words
  MAX_RUN_BYTES = 256,  // on each side of a run's first load
  MAX_TABLE_BYTES = 512 // beyond it, a gather beats even AVX-512's shuffles
};

// No vector has lanes of these sizes, so these forms of a load's result are free to name what it
// fetched for its neighbours too.
enum { FORM_RUN = 5, FORM_WORDS = 6 };

static const Instruction *find_in(const Block *block, const Value *result, const Block **home) {
  FOR_EACH(instruction, *block) {
    if (instruction->kind == DO_LOAD && instruction->result == result) {
      *home = block;
      return instruction;
    }
    const Instruction *found = find_in(&instruction->body, result, home);
    if (!found)
      found = find_in(&instruction->otherwise, result, home);
    if (found)
      return found;
  }
  return NULL;
}

const Instruction *find_load(Vectors *vectors, const Value *result, const Block **block) {
  return find_in(&vectors->divergence->forall->body, result, block);
}

bool is_only_read(Vectors *vectors, const Array *array) {
  return only_loads(usage_of(&vectors->emitter->usages, array));
}

static Value *column_of(const Access *access) {
  return access->indices[access->index_count - 1];
}

static bool is_in_one_row(Vectors *vectors, const Access *access) {
  for (int i = 0; i < access->index_count - 1; i++)
    if (!is_uniform(vectors, access->indices[i]))
      return false;
  return true;
}

static bool can_gather(Vectors *vectors, const Access *access, Scalar type) {
  int bytes = scalar_info[type].bytes;
  for (int i = 0; i < access->index_count; i++)
    if (!is_uniform(vectors, access->sizes[i]))
      return false;
  return bytes <= WORD_BYTES && type != SCALAR_BOOLEAN && is_constant(access->offset) &&
         access->offset->range.low % bytes == 0 && access->array->element_bytes % bytes == 0 &&
         !is_lane_array(vectors->divergence, access->array) &&
         (!is_line_buffer(vectors->emitter, access->array) ||
          (access->index_count > 1 && is_in_one_row(vectors, access)));
}

// The address of the one row in which all lanes lie.
static const char *row_address(Vectors *vectors, const Access *access) {
  Access row = *access;
  row.indices[row.index_count - 1] = row.offset = value_int(vectors->values, 0);
  return address_text(vectors->emitter, first_lane(vectors, &row, false));
}

// ---- Tables ----

// The lanes in which shuffles look up `entries` scalars of `bytes`, or 0 if a gather is faster.
static int shuffled_width(const Vectors *vectors, int bytes, int64_t entries) {
  int vector_bytes = vectors->emitter->module->options.vector_bytes;
  int width = bytes > vectors->narrowest ? bytes : vectors->narrowest;
  if (vector_bytes == BLOCK_BYTES)
    return width == 1 && entries <= 256 ? width : 0;
  if (bytes == 1)
    return entries <= 256 ? width : 0;
  int most_bytes = vector_bytes == 64 ? MAX_TABLE_BYTES : MAX_TABLE_BYTES / width;
  return entries * bytes <= most_bytes ? width : 0;
}

bool load_from_table(Vectors *vectors, const Access *access, Value *result) {
  Value *index = column_of(access);
  int bytes = scalar_info[result->type].bytes;
  if (!can_gather(vectors, access, result->type) || !is_in_one_row(vectors, access) ||
      access->array->element_bytes != bytes)
    return false;
  Wide size = access->sizes[access->index_count - 1]->range.high;
  int64_t entries = (int64_t)(index->range.high < size ? index->range.high + 1 : size);
  int width = entries > 0 ? shuffled_width(vectors, bytes, entries) : 0;
  if (!width)
    return false;
  const char *table = row_address(vectors, access);
  const char *type = lane_type(vectors, bytes, 'u');
  bool has_own_function = bytes == 1 && width == WORD_BYTES;
  Vector indices = vector_of(vectors, index, width);
  Vector found = new_vector(vectors, width, is_float(result->type));
  for (int number = 0; number < part_count(vectors, width); number++)
    define_part(vectors, found, number, "hs_look_up_%s%s(%s, %" PRId64 ", (hs_%s)%s)", type,
                has_own_function ? "_as_u32" : "", table, entries, has_own_function ? "u32" : type,
                part(vectors, indices, number));
  name_vector(vectors, result, wrap_to_type(vectors, found, result->type));
  return true;
}

// ---- Runs of neighbours ----

typedef struct Neighbour {
  Value *result, *column;
  int64_t step;     // in elements, from the run's first load, unless an edge is in the way
  int64_t position; // likewise, in bytes
} Neighbour;

// Loads of one block from nearby elements of one row, in their order.
typedef struct Run {
  LIST(Neighbour) loads;
  Neighbour leftmost, rightmost;
  int64_t begin; // their least position
  uint64_t path; // to what differs between their columns; 0 unless it leads through edges
} Run;

// Whether the result moves by at most 1 when the first operand does.
static bool is_edge(const Value *value) {
  if (value->kind == VALUE_EDGE)
    return value->edge == EDGE_CLAMPED || value->edge == EDGE_MIRRORED;
  return is_operation(value, OP_MIN) || is_operation(value, OP_MAX);
}

// Whether two columns are a constant step apart before they pass the same edges. `path` gains two
// bits for each edge, which say through which operand.
static bool find_step(const Value *from, const Value *to, int64_t *step, uint64_t *path) {
  if (constant_difference(to, from, step))
    return true;
  if (from->kind != to->kind || from->op != to->op || from->edge != to->edge)
    return false;
  if (from->kind == VALUE_EDGE && from->edge == EDGE_FAULT)
    return find_step(from->operands[0], to->operands[0], step, path);
  if (!is_edge(from) || *path > UINT32_MAX)
    return false;
  int moving = from->kind != VALUE_EDGE && from->operands[1] != to->operands[1];
  *path = 4 * *path + 1 + (uint64_t)moving;
  return from->operands[!moving] == to->operands[!moving] &&
         find_step(from->operands[moving], to->operands[moving], step, path);
}

static void add_to_run(Vectors *vectors, Run *run, const Access *access, Value *result,
                       int64_t step) {
  int64_t position = step * access->array->element_bytes + (int64_t)access->offset->range.low;
  Neighbour load = {result, column_of(access), step, position};
  bool is_first = !run->loads.count;
  if (is_first || step < run->leftmost.step)
    run->leftmost = load;
  if (is_first || step > run->rightmost.step)
    run->rightmost = load;
  run->begin = is_first || position < run->begin ? position : run->begin;
  APPEND(vectors->emitter->arena, run->loads, load);
}

static bool joins_run(Vectors *vectors, Run *run, const Access *access, Value *result) {
  int64_t step = 0;
  uint64_t path = 0;
  if (run->loads.count &&
      (!find_step(run->loads.items[0].column, column_of(access), &step, &path) ||
       llabs(step) > MAX_RUN_BYTES || llabs(step) * access->array->element_bytes > MAX_RUN_BYTES))
    return false;
  if (step && run->leftmost.step != run->rightmost.step && path != run->path)
    return false;
  run->path = step ? path : run->path;
  add_to_run(vectors, run, access, result, step);
  return true;
}

// Each of the block's loads from the row joins the first run that takes it.
static Run find_run(Vectors *vectors, const Access *access, Value *result) {
  const Block *block = NULL;
  LIST(Run) runs = {0};
  int own = -1;
  if (access->array->scalar == result->type && access->array->element_bytes <= MAX_RUN_BYTES &&
      is_only_read(vectors, access->array) && find_load(vectors, result, &block)) {
    FOR_EACH(load, *block) {
      if (load->kind != DO_LOAD || load->access->array != access->array)
        continue;
      Access other = access_in_interior(vectors->divergence, load->access);
      if (!same_indices(access, &other, access->index_count - 1) ||
          !can_gather(vectors, &other, result->type) ||
          address_spread(vectors->divergence, &other).variation != DIVERGENT)
        continue;
      int number = 0;
      while (number < runs.count && !joins_run(vectors, &runs.items[number], &other, load->result))
        number++;
      if (number == runs.count) {
        APPEND(vectors->emitter->arena, runs, (Run){0});
        joins_run(vectors, &runs.items[number], &other, load->result);
      }
      own = load->result == result && column_of(&other) == column_of(access) ? number : own;
    }
  }
  if (own >= 0)
    return runs.items[own];
  Run alone = {0};
  add_to_run(vectors, &alone, access, result, 0);
  return alone;
}

// Counted from the row's start if all lanes lie in one, else from the array's. A lane that does not
// run gets the first element.
static Vector element_numbers(Vectors *vectors, const Access *access, Value *column) {
  Values *values = vectors->values;
  Value *number = column;
  if (!is_in_one_row(vectors, access)) {
    number = access->indices[0];
    for (int i = 1; i < access->index_count; i++) {
      // A kernel has a size only as a whole, so no simplification may take it apart.
      Value *size = value_result(values, SCALAR_INT, access->sizes[i]->range, 0);
      give_name(vectors->emitter, size, FORM_SCALAR, scalar_of(vectors->emitter, access->sizes[i]));
      number = value_binary(values, OP_ADD, value_binary(values, OP_MULTIPLY, number, size),
                            i == access->index_count - 1 ? column : access->indices[i]);
    }
  }
  Vector numbers = vector_of(vectors, number, WORD_BYTES);
  if (!vectors->mask)
    return numbers;
  Vector mask = vector_of(vectors, vectors->mask, WORD_BYTES);
  Vector masked = new_vector(vectors, WORD_BYTES, false);
  for (int i = 0; i < part_count(vectors, WORD_BYTES); i++)
    define_part(vectors, masked, i, "%s & %s", part(vectors, numbers, i), part(vectors, mask, i));
  return masked;
}

static bool is_first_at_its_step(const Run *run, int number) {
  for (int i = 0; i < number; i++)
    if (run->loads.items[i].step == run->loads.items[number].step)
      return false;
  return true;
}

// Where an edge is in the way of some lane, every lane's elements are copied side by side, and the
// run is read from there. No edge moves two columns further apart, so the outermost ones tell.
static void patch_edges(Vectors *vectors, const Access *access, const Run *run, const char *name) {
  Emitter *emitter = vectors->emitter;
  int element_bytes = access->array->element_bytes;
  int64_t count = run->rightmost.step - run->leftmost.step + 1;
  int per_part = lanes_per_part(vectors, WORD_BYTES);
  Vector left = vector_of(vectors, run->leftmost.column, WORD_BYTES);
  Vector right = vector_of(vectors, run->rightmost.column, WORD_BYTES);
  const char *differs = "(hs_u32){0}";
  for (int i = 0; i < part_count(vectors, WORD_BYTES); i++)
    differs = text(emitter, "%s | (%s - %s - %" PRId64 ")", differs, part(vectors, right, i),
                   part(vectors, left, i), count - 1);
  LINE(emitter, "uchar %s_patch[%" PRId64 "];", name,
       vectors->lanes * count * element_bytes + MAX_OVERREAD);
  LINE(emitter, "if (__builtin_expect(hs_any(%s), 0)) {", differs);
  int scope = begin_scope(emitter);
  double times = meter_from_here(vectors->meter, 0);
  FOR_EACH(load, run->loads) {
    if (!is_first_at_its_step(run, load_at))
      continue;
    // Its check is still to come.
    Value *column = load.column;
    if (column->kind == VALUE_EDGE && column->edge == EDGE_FAULT)
      column = value_edge(vectors->values, EDGE_CLAMPED, column->operands[0], column->operands[1]);
    Vector numbers = element_numbers(vectors, access, column);
    for (int i = 0; i < part_count(vectors, WORD_BYTES); i++)
      LINE(emitter, "hs_patch(%s_patch + %" PRId64 ", %" PRId64 ", %s, %d, %s);", name,
           (i * per_part * count + load.step - run->leftmost.step) * element_bytes,
           count * element_bytes, name, element_bytes, part(vectors, numbers, i));
  }
  LINE(emitter, "%s = %s_patch;", name, name);
  for (int i = 0; i < part_count(vectors, WORD_BYTES); i++)
    LINE(emitter, "%s_%d = (hs_lane_numbers() + %d) * %" PRId64 " + %" PRId64 ";", name, i,
         i * per_part, count, -run->leftmost.step);
  meter_from_here(vectors->meter, times);
  end_scope(emitter, scope);
  LINE(emitter, "}");
}

// Returns NAME, where the run's first load is of the elements NAME_0, NAME_1... from address NAME.
static const char *locate_run(Vectors *vectors, const Access *access, const Run *run) {
  Emitter *emitter = vectors->emitter;
  Neighbour first = run->loads.items[0];
  const char *name = known_name(emitter, first.result, FORM_RUN);
  if (name)
    return name;
  name = give_name(emitter, first.result, FORM_RUN, fresh_name(emitter, "run"));
  Vector numbers = element_numbers(vectors, access, first.column);
  LINE(emitter, "const uchar *%s = %s;", name,
       is_in_one_row(vectors, access) ? row_address(vectors, access)
                                      : emitter->array_base(emitter, access->array, true));
  for (int i = 0; i < part_count(vectors, WORD_BYTES); i++)
    LINE(emitter, "hs_u32 %s_%d = %s;", name, i, part(vectors, numbers, i));
  if (run->path)
    patch_edges(vectors, access, run, name);
  return name;
}

// A row of an image is read in order when it is resampled. A table has one size, and is not.
static bool is_likely_in_order(Vectors *vectors, const Access *access) {
  return is_in_one_row(vectors, access) && access->index_count > 1 &&
         !is_constant(access->sizes[access->index_count - 1]);
}

// Returns NAME, where NAME_0, NAME_1... hold the run's block of words that starts at `position`.
static const char *fetch_block(Vectors *vectors, const Access *access, const Run *run,
                               int64_t position) {
  Emitter *emitter = vectors->emitter;
  Value *first = NULL;
  bool is_one_word = true;
  FOR_EACH(load, run->loads) {
    if (load.position < position || load.position >= position + BLOCK_BYTES)
      continue;
    first = first ? first : load.result;
    is_one_word &= load.position < position + WORD_BYTES;
  }
  const char *name = known_name(emitter, first, FORM_WORDS);
  if (name)
    return name;
  const char *from = locate_run(vectors, access, run);
  const char *address = address_text(emitter, (Address){from, position});
  const char *bytes = bytes_of(emitter, access, 0);
  int element_bytes = access->array->element_bytes;
  name = give_name(emitter, first, FORM_WORDS, fresh_name(emitter, "words"));
  for (int i = 0; i < part_count(vectors, WORD_BYTES); i++) {
    if (!is_one_word)
      LINE(emitter, "const hs_words %s_%d = hs_gather_words(%s, %d, %s_%d);", name, i, address,
           element_bytes, from, i);
    else
      LINE(emitter, "const hs_words %s_%d = {{hs_gather_%s(%s, %s, %d, %s_%d)}};", name, i,
           is_likely_in_order(vectors, access) ? "near" : "far", address, bytes, element_bytes,
           from, i);
  }
  return name;
}

// Whether the run is most of the words of several elements, which AVX-512 can pick from registers.
static bool fills_window(Vectors *vectors, const Access *access, const Run *run, Scalar type) {
  int64_t steps = run->rightmost.step - run->leftmost.step + 1;
  int64_t words = steps * access->array->element_bytes / WORD_BYTES;
  return vectors->emitter->module->options.vector_bytes == 64 &&
         scalar_info[type].bytes == WORD_BYTES && access->array->element_bytes <= BLOCK_BYTES &&
         is_likely_in_order(vectors, access) && steps > 1 && words <= MAX_WINDOW_WORDS &&
         2 * run->loads.count > words;
}

static Vector load_from_window(Vectors *vectors, const Access *access, const Run *run,
                               int64_t position, bool is_real) {
  Emitter *emitter = vectors->emitter;
  Value *first = run->loads.items[0].result;
  int channels = access->array->element_bytes / WORD_BYTES;
  int steps = (int)(run->rightmost.step - run->leftmost.step + 1);
  int64_t begin = run->leftmost.step * access->array->element_bytes;
  const char *name = known_name(emitter, first, FORM_WORDS);
  if (!name) {
    const char *from = locate_run(vectors, access, run);
    name = give_name(emitter, first, FORM_WORDS, fresh_name(emitter, "words"));
    for (int i = 0; i < part_count(vectors, WORD_BYTES); i++) {
      LINE(emitter, "hs_u32 %s_%d[%d];", name, i, steps * channels);
      LINE(emitter, "hs_gather_run(%s_%d, %s, %d, %d, %s_%d);", name, i,
           address_text(emitter, (Address){from, begin}), channels, steps, from, i);
    }
  }
  Vector vector = new_vector(vectors, WORD_BYTES, is_real);
  for (int i = 0; i < part_count(vectors, WORD_BYTES); i++)
    define_part(vectors, vector, i, "%s_%d[%d]", name, i, (int)(position - begin) / WORD_BYTES);
  return vector;
}

bool load_with_neighbours(Vectors *vectors, const Access *access, Value *result) {
  if (!can_gather(vectors, access, result->type))
    return false;
  Run run = find_run(vectors, access, result);
  int64_t at = 0;
  FOR_EACH(load, run.loads) {
    if (load.result == result)
      at = load.position - run.begin;
  }
  if (fills_window(vectors, access, &run, result->type)) {
    name_vector(vectors, result,
                load_from_window(vectors, access, &run, run.begin + at, is_float(result->type)));
    return true;
  }
  const char *words =
      fetch_block(vectors, access, &run, run.begin + at / BLOCK_BYTES * BLOCK_BYTES);
  int bytes = scalar_info[result->type].bytes;
  Vector vector = new_vector(vectors, WORD_BYTES, is_float(result->type));
  for (int i = 0; i < part_count(vectors, WORD_BYTES); i++) {
    const char *word =
        text(vectors->emitter, "%s_%d.at[%d]", words, i, (int)(at % BLOCK_BYTES / WORD_BYTES));
    if (bytes < WORD_BYTES)
      word = text(vectors->emitter, "hs_field(%s, %d, %d)", word, (int)(at % WORD_BYTES), bytes);
    define_part(vectors, vector, i, "%s", word);
  }
  if (scalar_info[result->type].is_signed)
    vector = wrap_to_type(vectors, vector, result->type);
  name_vector(vectors, result, vector);
  return true;
}
