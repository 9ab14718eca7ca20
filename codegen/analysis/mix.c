#include "codegen/analysis/mix.h"

#include "codegen/analysis/divergence.h"
#include "codegen/analysis/stage.h"
#include "codegen/ir/operations.h"

#include <stdlib.h>

enum { NEAR_BYTES = 16 }; // lanes at most this far apart share their cache lines well

typedef struct Tally {
  Arena *arena;
  const Instruction *stage, *lanes;
  Divergence *divergence;
  int stage_depth;
  double operations;
  Counter counter;
} Tally;

typedef struct Position {
  double times; // that it is reached, for one index of the stage
  int depth;
  bool is_in_lanes, is_in_unknown_loop;
  const Instruction *loop; // the innermost around it
} Position;

static void add(Tally *tally, const Instruction *instruction, hs_mix_kind kind, double times) {
  tally->counter.count(tally->counter.self, instruction, kind, times);
}

static hs_mix_kind kind_of(const Value *value) {
  Scalar type = value->type == SCALAR_BOOLEAN ? value->operands[0]->type : value->type;
  bool divides = value->op == OP_DIVIDE || value->op == OP_REMAINDER;
  if (value->op == OP_SQRT || (divides && (is_float(type) || !is_constant(value->operands[1]))))
    return HS_MIX_SLOW;
  return type == SCALAR_DOUBLE ? HS_MIX_DOUBLE : is_float(type) ? HS_MIX_FLOAT : HS_MIX_INTEGER;
}

static void count_value(Tally *tally, ValueTable *seen, const Instruction *user, Value *value,
                        Position position) {
  if (value->depth < position.depth || !value->operand_count || table_get(seen, value))
    return;
  table_set(seen, value, value);
  if (value->kind == VALUE_OPERATION && operations[value->op].cost > 0)
    add(tally, user, kind_of(value), position.times);
  for (int i = 0; i < value->operand_count; i++)
    count_value(tally, seen, user, value->operands[i], position);
}

static void count_access(Tally *tally, const Instruction *instruction, Position position) {
  const Access *access = instruction->access;
  add(tally, instruction, instruction->kind == DO_LOAD ? HS_MIX_LOADS : HS_MIX_STORES,
      position.times);
  if (list_has_array(&tally->stage->shared, access->array) && instruction->kind == DO_REDUCE)
    add(tally, instruction, HS_MIX_ATOMIC, position.times);
  if (!position.is_in_lanes)
    return;
  Access inside = access_in_interior(tally->divergence, access);
  Spread spread = address_spread(tally->divergence, &inside);
  if (spread.variation == DIVERGENT || llabs(spread.stride) > NEAR_BYTES)
    add(tally, instruction, HS_MIX_SCATTERED, position.times);
}

static void count_block(Tally *tally, const Block *block, Position position);

static void count_branch(Tally *tally, const Instruction *instruction, Position position) {
  add(tally, instruction, HS_MIX_BRANCHES, position.times);
  if (position.is_in_lanes && needs_mask(tally->divergence, instruction))
    add(tally, instruction, HS_MIX_DIVERGENT, position.times);
}

static void count_loop(Tally *tally, const Instruction *loop, Position position) {
  const Value *count = loop->value;
  bool is_unknown = !count || !is_predictable(tally->arena, count, tally->stage_depth);
  if (loop != tally->lanes) {
    add(tally, loop, HS_MIX_LOOPS, position.times);
    add(tally, loop, HS_MIX_UNKNOWN_LOOPS, is_unknown ? position.times : 0);
  }
  FOR_EACH(inner, loop->body)
    is_unknown |= inner->kind == DO_EXIT;
  position.times *= assumed_trips(loop);
  if (loop->kind == DO_FORALL && tally->counter.iterate)
    tally->counter.iterate(tally->counter.self, loop, position.times);
  position.depth = loop->result->depth;
  position.loop = loop;
  position.is_in_unknown_loop |= is_unknown;
  if (loop != tally->lanes)
    count_branch(tally, loop, position);
  position.is_in_lanes |= loop == tally->lanes;
  count_block(tally, &loop->body, position);
}

static void count_block(Tally *tally, const Block *block, Position position) {
  double cost = position.times * (1 + own_cost(tally->arena, block, position.depth));
  tally->operations += cost;
  if (position.is_in_unknown_loop)
    add(tally, position.loop, HS_MIX_UNKNOWN_OPERATIONS, cost);
  ValueTable seen = {.arena = tally->arena};
  FOR_EACH(instruction, *block) {
    InstructionKind kind = instruction->kind;
    if (instruction->value)
      count_value(tally, &seen, instruction, instruction->value, position);
    if (kind == DO_LOAD || kind == DO_STORE || kind == DO_REDUCE) {
      count_access(tally, instruction, position);
    } else if (kind == DO_IF) {
      count_branch(tally, instruction, position);
      count_block(tally, &instruction->body, position);
      count_block(tally, &instruction->otherwise, position);
    } else if (kind == DO_LOOP || kind == DO_FORALL) {
      count_loop(tally, instruction, position);
    }
  }
}

double count_mix(Module *module, const Instruction *stage, const Instruction *lanes,
                 Counter counter) {
  Tally tally = {.arena = module->arena,
                 .stage = stage,
                 .lanes = lanes,
                 .divergence =
                     analyse_divergence(module->arena, &module->values, lanes, NULL, NULL),
                 .stage_depth = stage->result->depth,
                 .counter = counter};
  count_block(&tally, &stage->body, (Position){1, tally.stage_depth, stage == lanes, false, stage});
  return tally.operations;
}

hs_mix mix_from_counts(const double counts[HS_MIX_KINDS], double all) {
  hs_mix mix;
  for (int kind = 0; kind < HS_MIX_KINDS; kind++) {
    double share = counts[kind] / all;
    mix.shares[kind] = share >= 0 ? (float)share : 0; // loops may nest until the counts overflow
  }
  return mix;
}

typedef struct Totals {
  const Efforts *efforts;
  double counts[HS_MIX_KINDS];
} Totals;

static void add_up(void *self, const Instruction *instruction, hs_mix_kind kind, double times) {
  (void)instruction;
  ((Totals *)self)->counts[kind] += times;
}

static void add_effort(void *self, const Instruction *forall, double times) {
  Totals *totals = self;
  FOR_EACH(effort, *totals->efforts) {
    if (effort.forall != forall)
      continue;
    for (int kind = 0; kind < HS_MIX_KINDS; kind++)
      totals->counts[kind] += times * effort.counts[kind];
    return;
  }
}

hs_mix find_mix(Module *module, const Instruction *stage, const Instruction *lanes,
                const Efforts *efforts) {
  Totals totals = {.efforts = efforts};
  add_effort(&totals, stage, 1);
  double all = count_mix(module, stage, lanes, (Counter){&totals, add_up, add_effort});
  return mix_from_counts(totals.counts, all);
}
