// Carries a job's items between its files and the interpreter.
#include "cli/interpret.h"

#include "cli/interface.h"
#include "lang/check/types.h"
#include "lang/graph/run.h"

#include <errno.h>
#include <string.h>

enum { BATCH_ITEMS = 256, BATCH_BYTES = 64 * 1024 };

typedef struct Interpreter {
  const Checker *checker;
  const Graph *graph;
  const hs_interface *interface;
} Interpreter;

// The program's input or output.
typedef struct End {
  const Type *type;
  const hs_item_type *item;
  Queue *queue;
  unsigned char *batch; // for plain items
  size_t batch_items;
} End;

typedef struct Session {
  const Interpreter *interpreter;
  const hs_job *job;
  hs_job_result *result;
  hs_error *error;
  Arena *arena;
  Machine machine;
  End input, output;
  hs_outcome outcome;
} Session;

static End make_end(Session *session, const Type *type, const hs_item_type *item, Queue *queue) {
  End end = {.type = type, .item = item, .queue = queue};
  if (item->kind == HS_ITEM_PLAIN) {
    end.batch_items = item->bytes * BATCH_ITEMS <= BATCH_BYTES ? BATCH_ITEMS : 1;
    end.batch = arena_allocate(session->arena, end.batch_items * item->bytes);
  }
  return end;
}

// An item with parts is one array, or a struct of three.
static int part_count(const End *end) {
  return end->item->kind == HS_ITEM_YUV ? HS_MAX_FILE_PARTS : 1;
}

static Value *part_of(const End *end, Value *item, int part) {
  return end->item->kind == HS_ITEM_YUV ? &item->object->items[part] : item;
}

static const Type *part_type(const End *end) {
  return end->item->kind == HS_ITEM_YUV ? end->type->structure.members.items[0].type : end->type;
}

// Files hold packed bytes. An array of numbers is stored that way; one of structs goes through
// these bytes, which are put in `*staging` for the caller to release.
static unsigned char *part_memory(Session *session, const End *end, Object *part, Value *staging) {
  if (part->packed_bytes)
    return object_bytes(part);
  staging->object = object_array(&session->machine, (Location){0}, type_number(SCALAR_UCHAR, 1), 2,
                                 (int32_t[]){(int32_t)part->count, (int32_t)end->item->bytes});
  return object_bytes(staging->object);
}

static hs_outcome read_plain(Session *session, int64_t wanted) {
  const End *end = &session->input;
  const hs_source *source = session->job->source;
  Machine *machine = &session->machine;
  size_t count = 0;
  size_t limit = (size_t)wanted < end->batch_items ? (size_t)wanted : end->batch_items;
  hs_outcome outcome = source->read_plain(source->self, end->batch, limit, &count, session->error);
  for (size_t index = 0; index < count; index++) {
    Value item = evaluate_zero(machine, end->type, (Location){0});
    value_unpack(machine, end->type, &item, end->batch + index * end->item->bytes);
    queue_push(machine, end->queue, item);
  }
  return outcome;
}

static hs_outcome read_parts(Session *session) {
  const End *end = &session->input;
  const hs_source *source = session->job->source;
  Machine *machine = &session->machine;
  hs_shape shape = {0};
  hs_outcome outcome = source->next(source->self, &shape, session->error);
  if (outcome != HS_DONE)
    return outcome;
  Value item = evaluate_zero(machine, end->type, (Location){0});
  Value staging = {0};
  void *memory[HS_MAX_FILE_PARTS] = {0};
  for (int index = 0; index < part_count(end); index++) {
    Value *part = part_of(end, &item, index);
    const Type *type = part_type(end);
    value_replace(machine, part,
                  zero_array(machine, (Location){0}, type_element(type), type_rank(type),
                             shape.sizes[index]));
    memory[index] = part_memory(session, end, part->object, &staging);
  }
  outcome = source->read(source->self, memory, session->error);
  if (outcome != HS_DONE)
    return outcome;
  if (staging.object)
    value_unpack(machine, end->type, &item, memory[0]);
  value_release(machine, &staging);
  queue_push(machine, end->queue, item);
  return outcome;
}

static hs_outcome write_plain(Session *session) {
  const End *end = &session->output;
  const hs_sink *sink = session->job->sink;
  size_t count = 0;
  for (; count < end->batch_items && end->queue->popped < end->queue->pushed; count++) {
    Value item = queue_pop(end->queue);
    value_pack(end->type, &item, end->batch + count * end->item->bytes);
    value_release(&session->machine, &item);
  }
  return sink ? sink->write_plain(sink->self, end->batch, count, session->error) : HS_DONE;
}

static hs_outcome write_parts(Session *session) {
  const End *end = &session->output;
  const hs_sink *sink = session->job->sink;
  Value item = queue_pop(end->queue);
  Value staging = {0};
  hs_shape shape = {0};
  const void *memory[HS_MAX_FILE_PARTS] = {0};
  for (int index = 0; index < part_count(end); index++) {
    Object *part = part_of(end, &item, index)->object;
    memcpy(shape.sizes[index], part->sizes, sizeof shape.sizes[index]);
    memory[index] = part_memory(session, end, part, &staging);
  }
  if (staging.object)
    value_pack(end->type, &item, object_bytes(staging.object));
  hs_outcome outcome = sink ? sink->write(sink->self, &shape, memory, session->error) : HS_DONE;
  value_release(&session->machine, &staging);
  value_release(&session->machine, &item);
  return outcome;
}

static hs_outcome deliver(Session *session) {
  const Queue *queue = session->output.queue;
  while (queue && queue->popped < queue->pushed) {
    hs_outcome outcome = session->output.batch ? write_plain(session) : write_parts(session);
    if (outcome != HS_DONE)
      return outcome;
    session->result->items_written = queue->popped;
  }
  return HS_DONE;
}

static hs_outcome check_prints(Session *session, bool flushes) {
  FILE *print = session->job->print;
  if (flushes && print && fflush(print) != 0)
    session->machine.print_error = errno;
  int number = session->machine.print_error;
  if (!number || number == EPIPE)
    return number ? HS_ENDED : HS_DONE;
  hs_fail(session->error, HS_FAILED, "cannot print: %s", strerror(number));
  return HS_BROKE;
}

static hs_outcome record_fault(Session *session) {
  const Fault *fault = &session->machine.fault;
  hs_error *error = session->error;
  if (error->status == HS_OK && fault->location.source)
    snprintf(error->place, sizeof error->place, "%s:%d:%d", fault->location.source->path,
             fault->location.line, fault->location.column);
  hs_fail(error, HS_FAILED, "%s", fault->cause);
  return HS_BROKE;
}

static Run *start(Session *session) {
  const Interpreter *interpreter = session->interpreter;
  const Graph *graph = interpreter->graph;
  const hs_option_value *given = session->job->options;
  const Number **options = NEW_ARRAY(session->arena, const Number *, graph->options.count);
  for (int index = 0; index < graph->options.count; index++)
    if (given[index].is_given)
      options[index] = arena_copy(session->arena, given[index].lanes, sizeof given[index].lanes);
  Run *run = run_create(session->arena, &session->machine, interpreter->checker, graph, options,
                        session->job->settings.iterations);
  const hs_interface *interface = interpreter->interface;
  session->input = make_end(session, graph->top->input, &interface->input, run_input(run));
  session->output = make_end(session, graph->top->output, &interface->output, run_output(run));
  return run;
}

// Computes and delivers all that can be, without reading.
static hs_outcome advance(Session *session, Run *run) {
  bool has_faulted = !run_advance(run);
  hs_outcome outcome = deliver(session);
  if (outcome != HS_DONE)
    return outcome;
  // Reading may wait, and what was printed should not wait with it.
  return has_faulted ? record_fault(session) : check_prints(session, session->input.queue != NULL);
}

static void run_session(void *context) {
  Session *session = context;
  const hs_job *job = session->job;
  Run *run = start(session);
  hs_outcome input = HS_DONE;
  for (;;) {
    session->outcome = advance(session, run);
    if (session->outcome != HS_DONE)
      return;
    if (input != HS_DONE || run_is_finished(run))
      break;
    if (session->input.queue) {
      input =
          session->input.batch ? read_plain(session, run_input_wanted(run)) : read_parts(session);
      session->result->items_read = session->input.queue->pushed;
    } else if (job->is_interrupted && job->is_interrupted()) {
      break;
    }
  }
  session->outcome = input == HS_BROKE ? input : check_prints(session, true);
}

static bool run_job(void *self, const hs_job *job, hs_job_result *result, hs_error *error) {
  const Interpreter *interpreter = self;
  *result = (hs_job_result){0};
  if (job->settings.bench)
    return hs_fail(error, HS_MISUSED, "--bench measures compiled code; leave out --interpret");
  const hs_interface *interface = interpreter->interface;
  if (interface->input.kind == HS_ITEM_STRUCT || interface->output.kind == HS_ITEM_STRUCT)
    return hs_fail(error, HS_FAILED, "no file format holds the items of %s", interface->name);
  Session session = {interpreter, job, result, error, .arena = arena_create()};
  machine_init(&session.machine, job->print);
  if (!machine_try(&session.machine, run_session, &session))
    session.outcome = record_fault(&session);
  if (job->print)
    fflush(job->print);
  machine_destroy(&session.machine);
  arena_destroy(session.arena);
  return session.outcome != HS_BROKE;
}

static bool list_devices(void *self, FILE *stream, hs_error *error) {
  (void)self;
  if (fputs("cpu  the reference interpreter\n", stream) < 0)
    return hs_fail(error, HS_FAILED, "cannot list the devices: %s", strerror(errno));
  return true;
}

hs_runner interpret_runner(Arena *arena, Diagnostics *diagnostics, Checker *checker,
                           const Graph *graph) {
  (void)diagnostics; // the graph holds every checked stream, and faults go to the job's error
  Interpreter *interpreter = NEW(arena, Interpreter);
  *interpreter = (Interpreter){checker, graph, interface_describe(arena, graph)};
  return (hs_runner){interpreter, run_job, list_devices};
}
