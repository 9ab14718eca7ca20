#include "codegen/emit/effort.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { SHUFFLES_TO_TRANSPOSE = 4 };

typedef struct Price {
  const char *prefix;
  float instructions, divisions, accesses;
  float lanes;        // accesses of single lanes, for each of a register's words
  bool takes_address; // as its first argument, which scalar units find
} Price;

// The first that matches counts. These are functions of codegen/support.
static const Price prices[] = {
    {"hs_splat", .takes_address = true},
    {"hs_keep_", .takes_address = true},
    {"hs_load_blocks", .instructions = 3, .accesses = 2, .takes_address = true},
    {"hs_load_", .accesses = 1, .takes_address = true},
    {"hs_store_blocks", .instructions = 3, .accesses = 4, .takes_address = true},
    {"hs_store_", .accesses = 2, .takes_address = true},
    {"hs_look_up_", .instructions = 4, .takes_address = true},
    {"hs_gather_near", .instructions = 6, .accesses = 2, .takes_address = true},
    {"hs_gather_run", .instructions = 24, .accesses = 6, .takes_address = true},
    {"hs_gather_words", .instructions = 8, .lanes = 1.5F, .takes_address = true},
    {"hs_gather", .lanes = 1, .takes_address = true},
    {"hs_sqrt", .divisions = 1},
    {"hs_quotient", .instructions = 6, .divisions = 2},
    {"hs_any", .instructions = 2},
    {"hs_widen", .instructions = 1.5F},
    {"hs_narrow", .instructions = 2},
    {"hs_round_", .instructions = 2},
    {"hs_chop", .instructions = 2},
    {"hs_", .instructions = 1},
    {"__builtin_convertvector", .instructions = 1},
    {.prefix = ""},
};

static bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const char *past_first_argument(const char *at) {
  for (int depth = 0; *at && *at != '\n' && (depth > 0 || (*at != ',' && *at != ')')); at++)
    depth += (*at == '(') - (*at == ')');
  return at;
}

// `at` is a word's start. Returns where to go on.
static const char *price_word(Meter *meter, const char *at) {
  const char *end = at;
  while (isalnum((unsigned char)*end) || *end == '_')
    end++;
  if (*end != '(')
    return end;
  const Price *price = prices;
  while (!starts_with(at, price->prefix))
    price++;
  double *counts = meter->effort.counts;
  counts[HS_MIX_VECTOR_INSTRUCTIONS] += meter->times * price->instructions;
  counts[HS_MIX_VECTOR_DIVISIONS] += meter->times * price->divisions;
  counts[HS_MIX_VECTOR_ACCESSES] += meter->times * price->accesses;
  counts[HS_MIX_LANE_ACCESSES] += meter->times * price->lanes * meter->words;
  return price->takes_address ? past_first_argument(end + 1) : end;
}

// Binary operators, and only they, have a space on each side.
static void price_line(Meter *meter, const char *at) {
  while (*at && *at != '\n') {
    if (isalpha((unsigned char)*at) || *at == '_') {
      at = price_word(meter, at);
      continue;
    }
    size_t length = *at == ' ' ? strspn(at + 1, "+-*/%&|^<>=!") : 0;
    if (length > 0 && at[length + 1] == ' ' && !starts_with(at, " = "))
      meter->effort.counts[at[1] == '/' ? HS_MIX_VECTOR_DIVISIONS : HS_MIX_VECTOR_INSTRUCTIONS] +=
          meter->times;
    at += 1 + length;
  }
}

// Scalar code between vectors mostly leaves the loop, and the rest has units of its own.
static bool is_vector_line(const char *line) {
  static const char *const starts[] = {"const hs_u", "const hs_i", "const hs_f", "const hs_words",
                                       "hs_store",   "hs_gather",  "if (hs_any", "if (!hs_any"};
  for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
    if (starts_with(line, starts[i]))
      return true;
  return false;
}

double meter_from_here(Meter *meter, double times) {
  const Writer *out = meter->out;
  while (meter->times > 0 && meter->priced < out->length) {
    const char *line = out->text + meter->priced;
    line += strspn(line, " ");
    if (is_vector_line(line))
      price_line(meter, line);
    meter->priced = (size_t)(line - out->text) + strcspn(line, "\n") + 1;
  }
  meter->priced = out->length;
  double before = meter->times;
  meter->times = times;
  return before;
}

void meter_lanes(Meter *meter, int lanes) {
  meter->effort.counts[HS_MIX_LANE_ACCESSES] += 2 * meter->times * lanes;
}

void meter_transposing(Meter *meter, double registers) {
  meter->effort.counts[HS_MIX_VECTOR_INSTRUCTIONS] +=
      meter->times * registers * SHUFFLES_TO_TRANSPOSE;
  meter->effort.counts[HS_MIX_VECTOR_ACCESSES] += meter->times * registers * 3;
}

bool is_rare(const Value *condition) {
  const double outlandish = 1e5;
  if (is_operation(condition, OP_AND))
    return is_rare(condition->operands[0]) || is_rare(condition->operands[1]);
  if (!is_operation(condition, OP_LESS) && !is_operation(condition, OP_LESS_EQUAL))
    return false;
  const Value *bound = condition->operands[0];
  return is_float(bound->type) && is_constant(bound) && bound->reals.low >= outlandish;
}

// ---- Chains ----

// In additions of floats.
static double latency_of(const Value *value) {
  if (value->op == OP_SQRT || value->op == OP_DIVIDE)
    return 4;
  return is_float(value->type) ? 1 : value->op == OP_MULTIPLY ? 2 : 0.25;
}

// From the values in `known` that have 0; -INFINITY if it depends on none of them.
static double steps_to(ValueTable *known, const Value *value, int depth) {
  const double *found = table_get(known, value);
  if (found || value->depth < depth)
    return found ? *found : -INFINITY;
  double steps = -INFINITY;
  for (int i = 0; i < value->operand_count; i++)
    steps = fmax(steps, steps_to(known, value->operands[i], depth) + latency_of(value));
  table_set(known, value, arena_copy(known->arena, &steps, sizeof steps));
  return steps;
}

void meter_chain(Meter *meter, Arena *arena, const Instruction *loop) {
  double *none = NEW(arena, double);
  ValueTable known = {.arena = arena};
  double longest = 0;
  FOR_EACH(instruction, loop->body) {
    if (instruction->kind == DO_GET)
      table_set(&known, instruction->result, none);
    if (instruction->kind == DO_SET)
      longest = fmax(longest, steps_to(&known, instruction->value, loop->result->depth));
  }
  meter->effort.counts[HS_MIX_CHAINED] += meter->times * longest;
}
