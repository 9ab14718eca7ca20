// foralls, and the reductions in them.
//
// Each iteration gathers its contribution to a number in cells of its own. Integer contributions
// may meet in any order, so they are reduced into a small array. Float ones are stored, and a
// second stage folds them in the order that tree.h lays down.
#include "codegen/ir/notebook.h"
#include "codegen/lower/lowering.h"

typedef enum Manner { IN_ANY_ORDER, BY_STRANDS } Manner;

// One lane of a number that the forall reduces into.
typedef struct Total {
  const Place *place;
  Operator op;
  Manner manner;
  Value *identity;
  const Place *contribution; // of the running iteration
  const Place *collected;    // all contributions, or for IN_ANY_ORDER their combination
  const Place *strands;
} Total;

typedef struct Plan {
  const Forall *forall;
  int rank;
  Value **extents, **indices;
  unsigned serial; // the indices that must run in order
  ArrayList shared;
  LIST(Total *) totals;
} Plan;

static const Place *at(Lowering *lowering, const Place *array, Value *const *indices, int count) {
  for (int i = 0; i < count; i++)
    array = place_index(lowering, array, indices[i], (Location){0});
  return array;
}

static Value *read_scalar(Lowering *lowering, const Place *place) {
  return place_read(lowering, place).at[0];
}

static const Place *scratch_array(Lowering *lowering, const Type *element, Value *const *sizes,
                                  int rank, const char *name) {
  const Type *type = type_open_array(lowering->arena, element, rank);
  const Place *array = place_create(lowering, type, name, HOME_LOCAL);
  holder_resize(lowering, array->holder, sizes);
  return array;
}

static const Place *start_from(Lowering *lowering, const Total *total, const char *name) {
  const Place *place = place_create(lowering, total->place->type, name, HOME_LOCAL);
  place_write(lowering, place, (Lanes){1, {total->identity}});
  return place;
}

static void plan_total(Lowering *lowering, Plan *plan, const Place *place, Operator op) {
  Scalar type = place->type->number.scalar;
  Total *total = NEW(lowering->arena, Total);
  *total = (Total){.place = place, .op = op, .manner = is_float(type) ? BY_STRANDS : IN_ANY_ORDER};
  total->identity = value_constant(lowering->values, type, number_identity(op, type));
  if (total->manner == BY_STRANDS) {
    total->collected =
        scratch_array(lowering, place->type, plan->extents, plan->rank, "contributions");
  } else {
    Value *one = value_int(lowering->values, 1);
    Value *zero = value_int(lowering->values, 0);
    const Place *array = scratch_array(lowering, place->type, &one, 1, "total");
    APPEND(lowering->arena, plan->shared, array->holder->array);
    total->collected = at(lowering, array, &zero, 1);
    place_write(lowering, total->collected, (Lanes){1, {total->identity}});
  }
  APPEND(lowering->arena, plan->totals, total);
}

static const Place *lane_place(Lowering *lowering, const Place *number, int lane) {
  if (number->type->number.lanes == 1)
    return number;
  return place_index(lowering, number, value_int(lowering->values, lane), (Location){0});
}

static bool has_totals(const Lowering *lowering, const Type *type) {
  return type->kind == TYPE_NUMBER &&
         (!is_float(type->number.scalar) || lowering->forall_depth == 0);
}

static void plan_reduction(Lowering *lowering, Plan *plan, const Reduction *reduction) {
  const Place *place = lower_place(lowering, reduction->place);
  const Type *element = type_element(place->type);
  if (has_totals(lowering, place->type)) {
    for (int lane = 0; lane < element->number.lanes; lane++)
      plan_total(lowering, plan, lane_place(lowering, place, lane), reduction->op);
  } else if (place->type->kind == TYPE_NUMBER) {
    plan->serial = ~0U;
  } else if (place->kind == PLACE_MEMORY && element->kind == TYPE_NUMBER &&
             !is_float(element->number.scalar)) {
    APPEND(lowering->arena, plan->shared, place->holder->array);
  } else {
    plan->serial |= ~reduction->private_indices;
  }
}

// Parallel indices go outermost. Iterations that share an element keep their order.
static void enter_loops(Lowering *lowering, Plan *plan) {
  if (!(~plan->serial & ((1U << plan->rank) - 1)))
    notes_of(lowering->module, lowering->builder.filter)->demotion = (Obstacle){
        .location = lowering->builder.location,
        .cause = "this forall adds floats into shared elements, so its order must be kept",
        .remedy = "add scaled integers, whose order does not matter"};
  for (unsigned serial = 0; serial <= 1; serial++) {
    for (int i = 0; i < plan->rank; i++) {
      if ((plan->serial >> i & 1) != serial)
        continue;
      Builder outside = enter_loop(&lowering->builder, serial ? DO_LOOP : DO_FORALL,
                                   plan->extents[i], &plan->indices[i]);
      if (!serial)
        last_instruction(outside.block)->shared = plan->shared;
    }
  }
}

static void lower_loops(Lowering *lowering, Plan *plan) {
  Builder outside = lowering->builder;
  const Redirection *outer = lowering->redirections;
  enter_loops(lowering, plan);
  FOR_EACH(index, plan->forall->indices)
    lowering->frame->locals[index->slot] =
        place_of_values(lowering, index->type, (Lanes){1, {plan->indices[index_at]}});

  int next_total = 0;
  FOR_EACH(reduction, plan->forall->reductions) {
    if (!has_totals(lowering, reduction.place->type))
      continue;
    const Place *own = place_create(lowering, reduction.place->type, "contribution", HOME_LOCAL);
    for (int lane = 0; lane < own->type->number.lanes; lane++) {
      Total *total = plan->totals.items[next_total++];
      total->contribution = lane_place(lowering, own, lane);
      place_write(lowering, total->contribution, (Lanes){1, {total->identity}});
    }
    Redirection redirection = {lowering->redirections, lower_place(lowering, reduction.place), own};
    lowering->redirections = arena_copy(lowering->arena, &redirection, sizeof redirection);
  }

  lowering->forall_depth++;
  lower_iteration(lowering, plan->forall->body);
  lowering->forall_depth--;
  lowering->redirections = outer;
  FOR_EACH(total, plan->totals) {
    Lanes contribution = place_read(lowering, total->contribution);
    if (total->manner == IN_ANY_ORDER)
      place_reduce(lowering, total->collected, total->op, contribution);
    else
      place_write(lowering, at(lowering, total->collected, plan->indices, plan->rank),
                  contribution);
  }
  lowering->builder = outside;
}

static Value *times(Lowering *lowering, Value *value, int factor) {
  return value_binary(lowering->values, OP_MULTIPLY, value, value_int(lowering->values, factor));
}

// Folds one strand of the line whose indices are `line`, and stores it.
static void fold_strand(Lowering *lowering, const Plan *plan, const Total *total, Value **line,
                        Value *strand) {
  Values *values = lowering->values;
  Value *width = plan->extents[plan->rank - 1];
  Value *first = strand;
  Value *length = width;
  if (plan->rank == 1) {
    Value *start = times(lowering, line[0], REDUCTION_BLOCK);
    first = value_binary(values, OP_ADD, start, strand);
    length = value_binary(values, OP_MIN, value_binary(values, OP_SUBTRACT, width, start),
                          value_int(values, REDUCTION_BLOCK));
  }
  const Place *row = at(lowering, total->collected, line, plan->rank - 1);
  const Place *sum = start_from(lowering, total, "strand");
  Value *strands = value_int(values, REDUCTION_STRANDS);
  Value *rounds = value_binary(values, OP_DIVIDE, length, strands);
  Value *round;
  Builder outside = enter_loop(&lowering->builder, DO_LOOP, rounds, &round);
  Value *position = value_binary(values, OP_ADD, first, times(lowering, round, REDUCTION_STRANDS));
  place_reduce(lowering, sum, total->op, place_read(lowering, at(lowering, row, &position, 1)));
  lowering->builder = outside;

  enter_if(&lowering->builder, value_binary(values, OP_LESS, strand,
                                            value_binary(values, OP_REMAINDER, length, strands)));
  position = value_binary(values, OP_ADD, first, times(lowering, rounds, REDUCTION_STRANDS));
  position = value_binary(values, OP_MIN, position,
                          value_binary(values, OP_SUBTRACT, width, value_int(values, 1)));
  position = value_edge(values, EDGE_FAULT, position, width);
  place_reduce(lowering, sum, total->op, place_read(lowering, at(lowering, row, &position, 1)));
  lowering->builder = outside;
  const Place *stored = at(lowering, total->strands, line, total->strands->holder->array->rank - 1);
  place_assign(lowering, at(lowering, stored, &strand, 1), sum);
}

static void fold_line(Lowering *lowering, const Total *total, Value **line, int rank) {
  const Place *sum = start_from(lowering, total, "line");
  Builder outside = enter_loop(&lowering->builder, DO_LOOP,
                               value_int(lowering->values, REDUCTION_STRANDS), &line[rank]);
  Value *strand = read_scalar(lowering, at(lowering, total->strands, line, rank + 1));
  place_reduce(lowering, sum, total->op, (Lanes){1, {strand}});
  lowering->builder = outside;
  place_reduce(lowering, total->place, total->op, place_read(lowering, sum));
}

static void fold_floats(Lowering *lowering, const Plan *plan) {
  Values *values = lowering->values;
  Builder outside = lowering->builder;
  Value *zero = value_int(values, 0);
  Value *width = plan->extents[plan->rank - 1];
  int rank = plan->rank > 1 ? plan->rank - 1 : 1;
  Value **sizes = NEW_ARRAY(lowering->arena, Value *, rank + 1);
  Value **line = NEW_ARRAY(lowering->arena, Value *, rank + 1);
  for (int i = 0; i < rank; i++)
    sizes[i] = plan->extents[i];
  if (plan->rank == 1) {
    Value *last = value_binary(values, OP_ADD, width, value_int(values, REDUCTION_BLOCK - 1));
    Value *blocks = value_binary(values, OP_DIVIDE, value_cast(values, SCALAR_UINT, last),
                                 value_integer(values, SCALAR_UINT, REDUCTION_BLOCK));
    sizes[0] = value_cast(values, SCALAR_INT, blocks);
  }
  sizes[rank] = value_int(values, REDUCTION_STRANDS);
  FOR_EACH(total, plan->totals) {
    if (total->manner == BY_STRANDS)
      total->strands = scratch_array(lowering, total->place->type, sizes, rank + 1, "strands");
  }

  for (int i = 0; i <= rank; i++)
    enter_loop(&lowering->builder, DO_FORALL, sizes[i], &line[i]);
  FOR_EACH(total, plan->totals) {
    if (total->manner == BY_STRANDS)
      fold_strand(lowering, plan, total, line, line[rank]);
  }
  lowering->builder = outside;

  enter_if(&lowering->builder, value_binary(values, OP_LESS, zero, width));
  for (int i = 0; i < rank; i++)
    enter_loop(&lowering->builder, DO_LOOP, sizes[i], &line[i]);
  FOR_EACH(total, plan->totals) {
    if (total->manner == BY_STRANDS)
      fold_line(lowering, total, line, rank);
  }
  lowering->builder = outside;
}

void lower_forall(Lowering *lowering, const Forall *forall) {
  Values *values = lowering->values;
  Plan plan = {.forall = forall, .rank = forall->indices.count};
  if (plan.rank > MAX_RANK) {
    report_error(lowering->diagnostics, lowering->builder.location,
                 "a forall may have at most %d indices", MAX_RANK);
    return;
  }
  plan.extents = NEW_ARRAY(lowering->arena, Value *, plan.rank);
  plan.indices = NEW_ARRAY(lowering->arena, Value *, plan.rank);
  FOR_EACH(extent, forall->extents)
    plan.extents[extent_at] =
        value_binary(values, OP_MAX, lower_scalar(lowering, extent), value_int(values, 0));
  FOR_EACH(reduction, forall->reductions)
    plan_reduction(lowering, &plan, &reduction);
  lower_loops(lowering, &plan);

  bool has_floats = false;
  FOR_EACH(total, plan.totals) {
    if (total->manner == IN_ANY_ORDER)
      place_reduce(lowering, total->place, total->op, place_read(lowering, total->collected));
    has_floats |= total->manner == BY_STRANDS;
  }
  if (has_floats)
    fold_floats(lowering, &plan);
}
