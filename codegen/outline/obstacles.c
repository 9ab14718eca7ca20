// Why a filter is not split, fused or vectorised, or stays off the GPU, and what would help.
#include "codegen/emit/emit.h"
#include "codegen/lower/lowering.h"
#include "codegen/outline/notes.h"

typedef struct Subject {
  Module *module;
  Arena *arena;
  const Actor *actor;
  const Node *node;
  const Stream *stream;
  const Cluster *cluster;
  const Notes *notes;
  Location work;
} Subject;

static Subject subject_of(Module *module, int actor) {
  const Node *node = module->graph->actors.items[actor].node;
  const Function *work = node->stream->work.function;
  return (Subject){.module = module,
                   .arena = module->arena,
                   .actor = &module->graph->actors.items[actor],
                   .node = node,
                   .stream = node->stream,
                   .cluster = &module->clusters.items[module->actor_numbers[actor]],
                   .notes = notes_of(module, node->label),
                   .work = work ? work->location : node->stream->location};
}

static Obstacle because(Location location, const char *cause, const char *remedy) {
  return (Obstacle){.location = location, .cause = cause, .remedy = remedy};
}

static Obstacle unoptimised(const Subject *subject) {
  return because(subject->work, "-O0 is given", "leave out -O0");
}

static bool has_plain_items_only(const Subject *subject) {
  int actor = (int)(subject->actor - subject->module->graph->actors.items);
  return has_plain_items(subject->module->graph, actor, actor);
}

// ---- Splitting ----

bool is_splittable(Module *module, int actor) {
  return subject_of(module, actor).notes->seats.count > 0;
}

static const Variable *state_of(const Node *node) {
  FOR_EACH(field, node->stream->fields) {
    bool is_state = field->is_mutated;
    FOR_EACH(temporary, node->temporaries)
      is_state &= temporary != field;
    FOR_EACH(counter, node->counters)
      is_state &= counter.field != field;
    if (is_state)
      return field;
  }
  return NULL;
}

static const Node *loop_around(const Node *node) {
  while (node && node->stream->kind != STREAM_FEEDBACKLOOP)
    node = node->parent;
  return node;
}

// What makes a filter an actor of its own, whatever its items.
static Obstacle find_oddity(const Subject *subject) {
  const Stream *stream = subject->stream;
  const Node *loop = loop_around(subject->node);
  if (stream->file != FILE_NONE)
    return because(subject->node->added_by ? subject->node->added_by->location : subject->work,
                   stream->file == FILE_READER ? "it reads a file" : "it writes a file", NULL);
  if (loop)
    return because(loop->stream->location, "it is in a feedback loop",
                   "move work that does not need the fed-back items out of the loop");
  if (has_dynamic_rates(stream))
    return because(subject->work, "its rates are dynamic",
                   "do the costly part in a filter with fixed rates before or after it");
  if (stream->sends.count)
    return because(stream->sends.items[0]->location, "it sends messages",
                   "send them from a small filter of their own");
  if (stream->handlers.count)
    return because(stream->handlers.items[0]->location, "it receives messages",
                   "do the work that no message affects in another filter");
  if (stream->finish.function)
    return because(stream->finish.function->location, "it has a finish block",
                   "do the costly part in a filter before it");
  const Uses *uses = uses_of_statement(uses_create(subject->arena), stream->work.function->body);
  if (uses->native)
    return because(uses->native->location,
                   arena_format(subject->arena, "it calls the C function '%s'", uses->native->name),
                   "write that function in the language");
  if (uses->prints)
    return because(subject->work, "it prints", "print from a small filter of its own");
  return (Obstacle){0};
}

static Obstacle find_order(const Subject *subject) {
  const Variable *field = state_of(subject->node);
  if (field)
    return because(field->location,
                   arena_format(subject->arena,
                                "its field '%s' carries state from one firing to the next",
                                field->name),
                   "use peek in place of the field, or move the work that needs no state into "
                   "another filter");
  if (subject->cluster->first < subject->cluster->last)
    return because(subject->work, "it is light, and shares one serial loop with its neighbours",
                   NULL);
  if (!subject->module->options.optimise && subject->node->counters.count)
    return unoptimised(subject);
  if (!contains_kind(&subject->cluster->work->body, DO_CALL))
    return because(subject->work,
                   subject->node->work.push ? "its items are too large to fire side by side"
                                            : "nothing is left of its work",
                   subject->node->work.push ? "write its loops as foralls" : NULL);
  return because(subject->work, "it is recursive, or too large to inline",
                 "write its helpers without recursion, or divide it into smaller filters");
}

static Obstacle find_serial_cause(const Subject *subject) {
  const Notes *notes = subject->notes;
  bool is_plain = has_plain_items_only(subject);
  if (notes->demotion.remedy && !(is_plain && state_of(subject->node)))
    return notes->demotion;
  if (notes->serial_loop.source && !is_plain)
    return because(notes->serial_loop, "this loop is not a forall, so it runs on one thread",
                   "if its iterations are independent, write it as a forall");
  if (notes->seats.count)
    return (Obstacle){0};
  Obstacle oddity = find_oddity(subject);
  if (oddity.cause)
    return oddity;
  if (notes->demotion.cause && !is_plain)
    return notes->demotion;
  return is_plain ? find_order(subject)
                  : because(subject->work, "it has no forall, and no long loop", NULL);
}

// ---- Devices and vectors ----

static const Instruction *find_local_array(Arena *arena, const Block *stages) {
  Block all = flatten(arena, stages);
  Usages usages = find_usages(arena, stages);
  const Instruction *largest = NULL;
  int64_t most = -1;
  FOR_EACH(declaration, all) {
    const Usage *usage = declaration->kind == DO_DECLARE && declaration->array
                             ? usage_of(&usages, declaration->array)
                             : NULL;
    int64_t bytes = !usage ? -1 : fixed_bytes(usage) < 0 ? INT64_MAX : fixed_bytes(usage);
    largest = bytes > most ? declaration : largest;
    most = bytes > most ? bytes : most;
  }
  return largest;
}

static Obstacle blame_array(const Subject *subject, const Instruction *declaration,
                            const char *limit) {
  return because(
      declaration->location,
      arena_format(subject->arena,
                   "each iteration has its own array '%s', which is over %s or sized at run time",
                   declaration->array->name, limit),
      "give it a small constant size, or make it a row of an array outside the forall");
}

static Obstacle find_host_cause(const Subject *subject) {
  FOR_EACH(seat, subject->notes->seats) {
    const Segment *segment = seat.segment;
    if (!(segment_needs(subject->module, segment) & HS_NEEDS_HOST))
      continue;
    const Node *placer = segment->placer;
    if (placer && placer->device == DEVICE_CPU)
      return because(placer->added_by ? placer->added_by->location : placer->stream->location,
                     arena_format(subject->arena, "'%s' is 'on cpu'", placer->stream->name),
                     "take away 'on cpu'");
    const Instruction *array = find_local_array(subject->arena, &segment->stages);
    if (array && !has_too_many_arguments(segment))
      return blame_array(subject, array, "16 KB");
    return because(subject->work, "its kernel would take over 120 arguments",
                   "put its many values or arrays into one array");
  }
  return (Obstacle){0};
}

static Obstacle find_scalar_cause(const Subject *subject) {
  if (!subject->notes->seats.count || lanes_of(subject->notes) > 1)
    return (Obstacle){0};
  if (!subject->module->options.optimise)
    return unoptimised(subject);
  const Seat *seat = subject->notes->seats.items;
  const Block stage = {seat->segment->stages.items + seat->stage, 1, 1};
  const Instruction *array = find_local_array(subject->arena, &stage);
  if (array)
    return blame_array(subject, array, "4 KB");
  return because(stage.items[0]->location, "its forall holds another that is not all of its body",
                 "give the inner forall a pass of its own");
}

// ---- Fusion with the filter before ----

static bool share_a_segment(const Notes *one, const Notes *other) {
  FOR_EACH(seat, one->seats) {
    FOR_EACH(others, other->seats) {
      if (seat.segment == others.segment)
        return true;
    }
  }
  return false;
}

static const BufferNote *find_whole(const Notes *notes, bool is_read) {
  FOR_EACH(buffer, notes->buffers) {
    if (buffer.use.pattern == HS_PATTERN_WHOLE && (buffer.use.access == HS_READ) == is_read)
      return &notes->buffers.items[buffer_at];
  }
  return NULL;
}

static Obstacle find_pass_boundary(const Subject *subject, const Subject *before) {
  const BufferNote *written = find_whole(before->notes, false);
  const BufferNote *read = find_whole(subject->notes, true);
  const BufferNote *reduced = find_whole(subject->notes, false);
  Arena *arena = subject->arena;
  if (reduced && reduced->use.access == HS_REDUCE)
    return because(reduced->location,
                   arena_format(arena, "it needs all of '%s' before it goes on", reduced->use.name),
                   "use the previous item's result, which a field can hold");
  if (read)
    return because(read->location,
                   arena_format(arena, "any iteration may read any row of '%s'", read->use.name),
                   "if it can, let the forall's first index choose the row that is read");
  if (written)
    return because(
        written->location,
        arena_format(arena, "any iteration may write any row of '%s'", written->use.name),
        "if it can, let the forall's first index choose the row that is written");
  if (subject->notes->seats.items[0].segment->stages.count == MAX_STAGES)
    return because(subject->work, "its segment has as many passes as one can hold", NULL);
  return because(subject->work,
                 "its input is kept whole, since that has another use or is not written row by row",
                 "read it in one pass only, and write each of its elements once");
}

static Obstacle find_actor_boundary(const Subject *subject, const Subject *before) {
  Rates rates = subject->node->work;
  Obstacle oddity = find_oddity(subject);
  if (oddity.cause)
    return oddity;
  if (subject->stream->prework.function || before->stream->prework.function)
    return because(
        (subject->stream->prework.function ? subject : before)->stream->prework.function->location,
        "a filter with a prework stays apart", "do that work in init");
  if (rates.peek > rates.pop)
    return because(subject->work, "it peeks at more items than it pops",
                   "put it first in its run of filters, if the order allows");
  if (subject->node->device && before->node->device &&
      subject->node->device != before->node->device)
    return because(subject->work, "they are on different devices", "take away one 'on'");
  if (find_oddity(before).cause || state_of(before->node) || state_of(subject->node))
    return because(subject->work, "one of them must fire in order", NULL);
  if (rates.pop != before->node->work.push)
    return because(subject->work,
                   arena_format(subject->arena, "it pops %d, and the other pushes %d", rates.pop,
                                before->node->work.push),
                   "make the two rates equal");
  return because(subject->work, "their items, or the fused code, would be too large", NULL);
}

static Obstacle find_fusion_cause(const Subject *subject) {
  const Graph *graph = subject->module->graph;
  int channel = subject->actor->inputs.count ? subject->actor->inputs.items[0].channel : NO_CHANNEL;
  int producer = channel == NO_CHANNEL ? OUTSIDE : graph->channels.items[channel].producer;
  if (producer == OUTSIDE || graph->actors.items[producer].kind != ACTOR_FILTER)
    return (Obstacle){0};
  Subject before = subject_of(subject->module, producer);
  if (subject->stream->file != FILE_NONE || before.stream->file != FILE_NONE)
    return (Obstacle){0};
  bool are_in_stages = subject->notes->seats.count && before.notes->seats.count;
  if (before.cluster == subject->cluster &&
      (!are_in_stages || share_a_segment(subject->notes, before.notes)))
    return (Obstacle){0};
  Obstacle found = !subject->module->options.optimise   ? unoptimised(subject)
                   : before.cluster == subject->cluster ? find_pass_boundary(subject, &before)
                                                        : find_actor_boundary(subject, &before);
  found.cause = arena_format(subject->arena, "with %s: %s", before.stream->name, found.cause);
  return found;
}

Obstacles find_obstacles(Module *module, int actor) {
  Subject subject = subject_of(module, actor);
  Obstacle all[] = {[HS_NO_SPLIT] = find_serial_cause(&subject),
                    [HS_NO_DEVICE] = find_host_cause(&subject),
                    [HS_NO_FUSION] = find_fusion_cause(&subject),
                    [HS_NO_VECTORS] = find_scalar_cause(&subject)};
  Obstacles found = {0};
  for (hs_loss loss = HS_NO_SPLIT; loss <= HS_NO_VECTORS; loss++) {
    all[loss].loss = loss;
    if (all[loss].cause)
      APPEND(module->arena, found, all[loss]);
  }
  return found;
}
