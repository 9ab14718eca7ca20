// Carries a job's items between its files and the interpreter.
#include "cli/interpret.h"

#include "cli/interface.h"
#include "cli/options.h"
#include "lang/check/types.h"
#include "lang/graph/run.h"
#include "rt/device/cores.h"

#include <errno.h>
#include <string.h>

enum { BATCH_ITEMS = 256, BATCH_BYTES = 64 * 1024 };

typedef struct Interpreter {
  const Checker *checker;
  const Graph *graph;
  const hs_interface *interface;
} Interpreter;

// The top level's input or output, or a FileReader's or FileWriter's file.
typedef struct End {
  const Type *type;
  const hs_item_type *item;
  const hs_source *source;
  const hs_sink *sink;
  Queue *queue;         // the one that is being filled or emptied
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
  End *files;
  bool has_broken; // the error says why
} Session;

static End make_end(Session *session, const Type *type, const hs_item_type *item) {
  End end = {.type = type, .item = item};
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

static hs_outcome read_plain(Session *session, const End *end, int64_t wanted) {
  const hs_source *source = end->source;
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

static hs_outcome read_parts(Session *session, const End *end) {
  const hs_source *source = end->source;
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

static hs_outcome write_plain(Session *session, const End *end) {
  const hs_sink *sink = end->sink;
  size_t count = 0;
  for (; count < end->batch_items && end->queue->popped < end->queue->pushed; count++) {
    Value item = queue_pop(end->queue);
    value_pack(end->type, &item, end->batch + count * end->item->bytes);
    value_release(&session->machine, &item);
  }
  return sink ? sink->write_plain(sink->self, end->batch, count, session->error) : HS_DONE;
}

static hs_outcome write_parts(Session *session, const End *end) {
  const hs_sink *sink = end->sink;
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

static bool goes_on(Session *session, hs_outcome outcome) {
  session->has_broken |= outcome == HS_BROKE;
  return outcome == HS_DONE;
}

static bool read_items(void *self, int file, Queue *queue, int64_t most) {
  Session *session = self;
  End *end = file == TOP_FILE ? &session->input : &session->files[file];
  int64_t before = queue->pushed;
  end->queue = queue;
  hs_outcome outcome = end->batch ? read_plain(session, end, most) : read_parts(session, end);
  session->result->items_read += queue->pushed - before;
  return goes_on(session, outcome);
}

static bool write_items(void *self, int file, Queue *queue) {
  Session *session = self;
  End *end = file == TOP_FILE ? &session->output : &session->files[file];
  end->queue = queue;
  while (queue->popped < queue->pushed) {
    int64_t before = queue->popped;
    if (!goes_on(session, end->batch ? write_plain(session, end) : write_parts(session, end)))
      return false;
    session->result->items_written += queue->popped - before;
  }
  return true;
}

static bool check_prints(void *self, bool flushes) {
  Session *session = self;
  FILE *print = session->job->print;
  if (flushes && print && fflush(print) != 0)
    session->machine.print_error = errno;
  int number = session->machine.print_error;
  if (!number || number == EPIPE)
    return !number;
  hs_fail(session->error, HS_FAILED, "cannot print: %s", strerror(number));
  return goes_on(session, HS_BROKE);
}

static bool is_interrupted(void *self) {
  const Session *session = self;
  return session->job->is_interrupted && session->job->is_interrupted();
}

// Ends the run with the error that the job has recorded, unless the call succeeded.
static void require(Session *session, bool has_succeeded) {
  if (!has_succeeded)
    machine_fault(&session->machine, (Location){0}, "the program's files cannot be used");
}

static float input_rate(void *self) {
  Session *session = self;
  const hs_files *files = session->job->files;
  double rate = 0;
  require(session, files && files->input_rate(files->self, &rate, session->error));
  return (float)rate;
}

static void name_file(void *self, int file, const char *path) {
  Session *session = self;
  const hs_files *files = session->job->files;
  require(session, files->name(files->self, file, path, session->error));
}

static void record_fault(Session *session) {
  const Fault *fault = &session->machine.fault;
  hs_error *error = session->error;
  if (error->status == HS_OK && fault->location.source)
    snprintf(error->place, sizeof error->place, "%s:%d:%d", fault->location.source->path,
             fault->location.line, fault->location.column);
  hs_fail(error, HS_FAILED, "%s", fault->cause);
  session->has_broken = true;
}

static const Given **take_options(Session *session) {
  const hs_interface *interface = session->interpreter->interface;
  const hs_option_value *values = session->job->options;
  const Given **options = NEW_ARRAY(session->arena, const Given *, interface->option_count);
  for (int index = 0; index < interface->option_count; index++)
    if (values[index].is_given)
      options[index] = option_given(session->arena, &interface->options[index], &values[index]);
  return options;
}

static void open_ends(Session *session) {
  const Graph *graph = session->interpreter->graph;
  const hs_interface *interface = session->interpreter->interface;
  const hs_files *files = session->job->files;
  require(session, !files || files->open(files->self, session->error));
  session->input = make_end(session, graph->top->input, &interface->input);
  session->input.source = session->job->source;
  session->output = make_end(session, graph->top->output, &interface->output);
  session->output.sink = session->job->sink;
  session->files = NEW_ARRAY(session->arena, End, graph->files.count);
  for (int file = 0; files && file < graph->files.count; file++) {
    const Node *node = graph->actors.items[graph->files.items[file]].node;
    bool is_output = interface->files[file].is_output;
    End *end = &session->files[file];
    *end = make_end(session, is_output ? node->input : node->output, &interface->files[file].item);
    if (is_output)
      end->sink = files->sink(files->self, file);
    else
      end->source = files->source(files->self, file);
  }
}

static void run_session(void *context) {
  Session *session = context;
  const Interpreter *interpreter = session->interpreter;
  Start start = {interpreter->checker, interpreter->graph, take_options(session), name_file,
                 session};
  World world = {session, read_items, write_items, check_prints, is_interrupted, input_rate};
  Run *run = run_create(session->arena, &session->machine, &start, world,
                        session->job->settings.iterations);
  open_ends(session);
  if (!run_to_end(run))
    record_fault(session);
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
  session.machine.queue_limit = (size_t)hs_memory_allowance() / 2;
  if (!machine_try(&session.machine, run_session, &session))
    record_fault(&session);
  if (job->print)
    fflush(job->print);
  machine_destroy(&session.machine);
  arena_destroy(session.arena);
  return !session.has_broken;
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
  return (hs_runner){.self = interpreter, .run = run_job, .list_devices = list_devices};
}
