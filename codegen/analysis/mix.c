#include "codegen/analysis/mix.h"

#include "codegen/analysis/divergence.h"
#include "codegen/analysis/stage.h"
#include "codegen/ir/operations.h"

#include <stdlib.h>

enum { NEAR_BYTES = 16 }; // lanes at most this far apart share their cache lines well

typedef struct Tally {
  Arena *arena;
  const Segment *segment;
  const Instruction *lanes;
  Divergence *divergence;
  int stage_depth;
  double operations, counts[HS_MIX_KINDS];
} Tally;

typedef struct Position {
  double times; // that it is reached, for one index of the stage
  int depth;
  bool is_in_lanes, is_in_unknown_loop;
} Position;

static hs_mix_kind kind_of(const Value *value) {
  Scalar type = value->type == SCALAR_BOOLEAN ? value->operands[0]->type : value->type;
  bool divides = value->op == OP_DIVIDE || value->op == OP_REMAINDER;
  if (value->op == OP_SQRT || (divides && (is_float(type) || !is_constant(value->operands[1]))))
    return HS_MIX_SLOW;
  return type == SCALAR_DOUBLE ? HS_MIX_DOUBLE : is_float(type) ? HS_MIX_FLOAT : HS_MIX_INTEGER;
}

static void count_value(Tally *tally, ValueTable *seen, Value *value, Position position) {
  if (value->depth < position.depth || !value->operand_count || table_get(seen, value))
    return;
  table_set(seen, value, value);
  if (value->kind == VALUE_OPERATION && operations[value->op].cost > 0)
    tally->counts[kind_of(value)] += position.times;
  for (int i = 0; i < value->operand_count; i++)
    count_value(tally, seen, value->operands[i], position);
}

static void count_access(Tally *tally, const Instruction *instruction, Position position) {
  const Access *access = instruction->access;
  tally->counts[instruction->kind == DO_LOAD ? HS_MIX_LOADS : HS_MIX_STORES] += position.times;
  int number = segment_array_number(tally->segment, access->array);
  if (number >= 0 && tally->segment->arrays.items[number].role == ROLE_REDUCE)
    tally->counts[HS_MIX_ATOMIC] += position.times;
  if (!position.is_in_lanes)
    return;
  Access inside = access_in_interior(tally->divergence, access);
  Spread spread = address_spread(tally->divergence, &inside);
  if (spread.variation == DIVERGENT || llabs(spread.stride) > NEAR_BYTES)
    tally->counts[HS_MIX_SCATTERED] += position.times;
}

static void count_block(Tally *tally, const Block *block, Position position);

static void count_branch(Tally *tally, const Instruction *instruction, Position position) {
  tally->counts[HS_MIX_BRANCHES] += position.times;
  if (position.is_in_lanes && needs_mask(tally->divergence, instruction))
    tally->counts[HS_MIX_DIVERGENT] += position.times;
}

static void count_loop(Tally *tally, const Instruction *loop, Position position) {
  const Value *count = loop->value;
  bool is_unknown = !count || !is_predictable(tally->arena, count, tally->stage_depth);
  if (loop != tally->lanes) {
    tally->counts[HS_MIX_LOOPS] += position.times;
    tally->counts[HS_MIX_UNKNOWN_LOOPS] += is_unknown ? position.times : 0;
  }
  FOR_EACH(inner, loop->body)
    is_unknown |= inner->kind == DO_EXIT;
  position.times *= assumed_trips(loop);
  position.depth = loop->result->depth;
  position.is_in_unknown_loop |= is_unknown;
  if (loop != tally->lanes)
    count_branch(tally, loop, position);
  position.is_in_lanes |= loop == tally->lanes;
  count_block(tally, &loop->body, position);
}

static void count_block(Tally *tally, const Block *block, Position position) {
  double cost = position.times * (1 + own_cost(tally->arena, block, position.depth));
  tally->operations += cost;
  tally->counts[HS_MIX_UNKNOWN_OPERATIONS] += position.is_in_unknown_loop ? cost : 0;
  ValueTable seen = {.arena = tally->arena};
  FOR_EACH(instruction, *block) {
    InstructionKind kind = instruction->kind;
    if (instruction->value)
      count_value(tally, &seen, instruction->value, position);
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

hs_mix find_mix(Module *module, const Segment *segment, const Instruction *stage,
                const Instruction *lanes) {
  Tally tally = {.arena = module->arena,
                 .segment = segment,
                 .lanes = lanes,
                 .divergence =
                     analyse_divergence(module->arena, &module->values, lanes, NULL, NULL),
                 .stage_depth = stage->result->depth};
  count_block(&tally, &stage->body, (Position){1, tally.stage_depth, stage == lanes, false});
  hs_mix mix;
  for (int kind = 0; kind < HS_MIX_KINDS; kind++) {
    double share = tally.counts[kind] / tally.operations;
    mix.shares[kind] = share >= 0 ? (float)share : 0; // loops may nest until the counts overflow
  }
  return mix;
}
