// Fusion by inlining. A producer whose every element is read at one place is computed at that
// place, and its arrays disappear. Stencils would repeat work, and get line buffers in segment.c.
#include "codegen/analysis/channels.h"
#include "codegen/analysis/producer.h"
#include "codegen/opt/passes.h"

enum {
  FREE_COST = 2,  // a load and a store: a conversion is inlined wherever it is read
  CHEAP_COST = 8, // may be repeated by a consumer that is larger
  MAX_PIXEL_BYTES = 256
};

// The cells that stand for one array's element, by byte offset.
typedef struct Element {
  Cell *cells[MAX_PIXEL_BYTES];
} Element;

typedef struct Inliner {
  Module *module;
  const Producer *producer;
  Instruction *nest[MAX_IR_RANK];
  Element *elements; // for each of the producer's arrays
} Inliner;

static int array_number(const Producer *producer, const Instruction *instruction) {
  FOR_EACH(array, producer->arrays) {
    if (instruction->access && instruction->access->array == array)
      return array_at;
  }
  return -1;
}

static bool find_nest(Inliner *inliner) {
  inliner->nest[0] = inliner->producer->stage;
  for (int i = 1; i < inliner->producer->dimensions; i++) {
    inliner->nest[i] = inner_forall(inliner->nest[i - 1]);
    if (!inliner->nest[i])
      return false;
  }
  return true;
}

// Whether the load happens once for each element of the producer.
static bool is_pointwise(const Inliner *inliner, Mention load) {
  const Instruction *forall = load.stage;
  for (int i = 0; i < inliner->producer->dimensions; i++) {
    if (i > 0)
      forall = inner_forall(forall);
    if (!forall)
      return false;
    const Value *index = load.instruction->access->indices[i];
    if (index != forall->result && forall->value != inliner->nest[i]->value)
      return false;
  }
  return load.instruction->result->depth == forall->result->depth;
}

// Whether a serial loop around the load moves it, which makes it many places.
static bool moves_in_loop(Arena *arena, Mention load) {
  Block inside = flatten(arena, &load.forall->body);
  const Access *access = load.instruction->access;
  FOR_EACH(loop, inside) {
    for (int i = 0; loop->kind == DO_LOOP && i < access->index_count; i++)
      if (depends_on(arena, access->indices[i], loop->result))
        return true;
  }
  return false;
}

static bool pays(Arena *arena, const Inliner *inliner) {
  const Producer *producer = inliner->producer;
  const Instruction *innermost = inliner->nest[producer->dimensions - 1];
  double cost = total_cost(arena, &innermost->body, innermost->result->depth);
  Mention first = producer->loads.items[0];
  bool is_one_place = true;
  FOR_EACH(load, producer->loads) {
    const Access *access = load.instruction->access;
    if (constant_offset(access, producer->dimensions) < 0 ||
        constant_bytes(access, producer->dimensions) > MAX_PIXEL_BYTES ||
        access->array->scalar == SCALAR_COUNT)
      return false;
    is_one_place &= same_indices(access, first.instruction->access, producer->dimensions);
    is_one_place &= load.stage == first.stage;
    is_one_place &= producer->dimensions == 1 || !moves_in_loop(arena, load);
  }
  const Array *stored = producer->arrays.items[0];
  if (cost <= FREE_COST * channel_count(stored) && !contains_kind(&innermost->body, DO_CHECK)) {
    // A dense line buffer is faster to read again and again than an interleaved or a gathered row.
    bool is_dense = true;
    FOR_EACH(instruction, innermost->body) {
      const Access *access = instruction->access;
      if (instruction->kind == DO_LOAD)
        is_dense &= channel_count(access->array) == channel_count(stored) &&
                    access->indices[access->index_count - 1] == innermost->result &&
                    (channel_count(stored) == 1 || access->array->scalar == stored->scalar);
    }
    if (is_dense)
      return true;
  }
  return is_one_place && !stored->is_shared_work &&
         (cost <= CHEAP_COST || is_pointwise(inliner, first));
}

static Cell **cell_at(const Inliner *inliner, const Instruction *instruction) {
  Element *element = &inliner->elements[array_number(inliner->producer, instruction)];
  return &element->cells[constant_offset(instruction->access, inliner->producer->dimensions)];
}

static void store_into_cells(Inliner *inliner) {
  Block inside = flatten(inliner->module->arena, &inliner->producer->stage->body);
  FOR_EACH(instruction, inside) {
    if (array_number(inliner->producer, instruction) < 0)
      continue;
    Cell **cell = cell_at(inliner, instruction);
    if (!*cell)
      *cell = new_cell(inliner->module, instruction->access->array->name, HOME_LOCAL,
                       instruction->value->type);
    instruction->kind = DO_SET;
    instruction->cell = *cell;
    instruction->access = NULL;
  }
}

// Places the producer's instructions, which the simplifier will copy, for one element.
static void compute_element(const Inliner *inliner, Builder *builder, const Access *access) {
  const Producer *producer = inliner->producer;
  for (int array = 0; array < producer->arrays.count; array++)
    for (int offset = 0; offset < MAX_PIXEL_BYTES; offset++)
      if (inliner->elements[array].cells[offset])
        build(builder,
              (Instruction){.kind = DO_DECLARE, .cell = inliner->elements[array].cells[offset]});
  for (int i = 0; i < producer->dimensions; i++) {
    const Instruction *forall = inliner->nest[i];
    build(builder,
          (Instruction){.kind = DO_BIND, .result = forall->result, .value = access->indices[i]});
    FOR_EACH(instruction, forall->body) {
      if (i + 1 == producer->dimensions || instruction != inliner->nest[i + 1])
        APPEND(inliner->module->arena, *builder->block, instruction);
    }
  }
}

// `held` is the element that the cells hold on entry, or NULL. Returns whether that changed.
static bool replace_loads(const Inliner *inliner, Block *block, const Access *held) {
  Block old = *block;
  *block = (Block){0};
  bool computed = false;
  FOR_EACH(instruction, old) {
    Builder builder = {inliner->module, block, 0, instruction->location, instruction->filter};
    if (instruction->kind == DO_LOAD && array_number(inliner->producer, instruction) >= 0) {
      if (!held || !same_indices(held, instruction->access, inliner->producer->dimensions)) {
        compute_element(inliner, &builder, instruction->access);
        held = instruction->access;
        computed = true;
      }
      build(&builder, (Instruction){.kind = DO_GET,
                                    .result = instruction->result,
                                    .cell = *cell_at(inliner, instruction)});
      continue;
    }
    // A loop that computes elements itself declares the cells anew.
    bool is_branch = instruction->kind == DO_IF;
    bool in_body = replace_loads(inliner, &instruction->body, is_branch ? held : NULL);
    bool in_otherwise = replace_loads(inliner, &instruction->otherwise, in_body ? NULL : held);
    if (in_body || in_otherwise) {
      held = NULL;
      computed = true;
    }
    APPEND(inliner->module->arena, *block, instruction);
  }
  return computed;
}

static bool inline_at(Module *module, Usages *usages, Block *block, int position) {
  Producer producer;
  Inliner inliner = {.module = module, .producer = &producer};
  if (!find_producer(module->arena, usages, block, position, &producer) || !find_nest(&inliner) ||
      !pays(module->arena, &inliner))
    return false;
  int last = position;
  FOR_EACH(load, producer.loads) {
    int consumer = position_in_block(block, load.stage);
    last = consumer > last ? consumer : last;
  }
  if (!can_postpone(module->arena, &producer, block, last))
    return false;
  inliner.elements = NEW_ARRAY(module->arena, Element, producer.arrays.count);
  store_into_cells(&inliner);
  for (int i = position + 1; i <= last; i++)
    if (block->items[i]->kind == DO_FORALL)
      replace_loads(&inliner, &block->items[i]->body, NULL);
  block->items[position] = NULL;
  compact(block);
  return true;
}

static bool inline_in(Module *module, Usages *usages, Block *block) {
  FOR_EACH(instruction, *block) {
    if (instruction->kind == DO_FORALL ? inline_at(module, usages, block, instruction_at)
                                       : inline_in(module, usages, &instruction->body) ||
                                             inline_in(module, usages, &instruction->otherwise))
      return true;
  }
  return false;
}

bool inline_stage(Module *module, Routine *routine) {
  Usages usages = find_usages(module->arena, &routine->body);
  return routine->kind != ROUTINE_HELPER && inline_in(module, &usages, &routine->body);
}
