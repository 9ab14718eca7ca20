#include "rt/engine/serial.h"

#include "rt/engine/context.h"

enum { INPUT, OUTPUT, TURN, ARRAY_COUNT };
enum { WORK, STATE, COUNT, INPUT_OFFSET, OUTPUT_OFFSET, INPUT_BYTES, OUTPUT_BYTES, SCALAR_COUNT };

static const hs_work *work_of(const hs_scalar *scalars) {
  return (const hs_work *)(intptr_t)scalars[WORK].integer;
}

static int run(const hs_view *views, const hs_scalar *scalars, int32_t begin, int32_t end,
               hs_lookahead ahead) {
  (void)begin;
  (void)end;
  (void)ahead;
  const hs_work *work = work_of(scalars);
  return work->serial(
      (void *)(intptr_t)scalars[STATE].integer,
      views[INPUT].data + scalars[INPUT_OFFSET].integer * scalars[INPUT_BYTES].integer,
      views[OUTPUT].data + scalars[OUTPUT_OFFSET].integer * scalars[OUTPUT_BYTES].integer,
      (int32_t)scalars[COUNT].integer, work->instance);
}

static void touch(const hs_scalar *scalars, int32_t begin, int32_t end, hs_footprint *footprints) {
  (void)begin;
  (void)end;
  const hs_work *work = work_of(scalars);
  int64_t count = scalars[COUNT].integer;
  int64_t seen = (count - 1) * work->pop + hs_larger(work->peek, work->pop);
  int64_t from = scalars[INPUT_OFFSET].integer;
  int64_t to = scalars[OUTPUT_OFFSET].integer;
  footprints[INPUT] = (hs_footprint){seen > 0, {{from, from + seen}}};
  footprints[OUTPUT] = (hs_footprint){work->push > 0, {{to, to + count * work->push}}};
  footprints[TURN] = (hs_footprint){1, {{0, 1}}};
}

static hs_stage_size measure(const hs_scalar *scalars) {
  const hs_work *work = work_of(scalars);
  return (hs_stage_size){1, (double)scalars[COUNT].integer *
                                (1 + work->operations + work->pop + work->push)};
}

static const hs_stage stage = {
    .run = run, .touch = touch, .measure = measure, .lanes = 1, .dimensions = 1};
static const hs_array_use uses[] = {[INPUT] = {"input", HS_READ, .producer = 0},
                                    [OUTPUT] = {"output", HS_WRITE, .producer = 0},
                                    [TURN] = {"state", HS_UPDATE, .producer = 0}};

#define SEGMENT(faults)                                                                            \
  {                                                                                                \
    .name = "serial", .id = -1, .stage_count = 1, .array_count = ARRAY_COUNT,                      \
    .scalar_count = SCALAR_COUNT, .stages = &stage, .arrays = uses, .needs = HS_NEEDS_HOST,        \
    .may_fault = (faults)                                                                          \
  }

static const hs_segment segments[] = {SEGMENT(false), SEGMENT(true)};

bool hs_serial_may_leave_host(const hs_context *context, const hs_node *node) {
  return node->actor->work.serial && hs_context_has_workers(context) && !node->mailboxes &&
         !node->is_knotted;
}

static bool run_here(hs_context *context, const hs_serial_call *call) {
  const unsigned char *input = hs_buffer_read(context, call->input->buffer);
  unsigned char *output = hs_buffer_write(context, &call->output->buffer);
  if (!input || !output)
    return false;
  int site = call->work->serial(call->state, input + call->input->offset * call->input_bytes,
                                output + call->output->offset * call->output_bytes, call->count,
                                call->work->instance);
  if (site)
    hs_fault(context, site);
  return !site;
}

bool hs_serial_run(hs_context *context, const hs_serial_call *call, hs_buffer **turn,
                   bool may_fault) {
  if (!*turn)
    return run_here(context, call);
  const hs_array_argument arrays[] = {
      [INPUT] = {&call->input->buffer, call->input->length, call->input_bytes},
      [OUTPUT] = {&call->output->buffer, call->output->length, call->output_bytes},
      [TURN] = {turn, 1, 1}};
  const hs_scalar scalars[] = {[WORK] = {(intptr_t)call->work},
                               [STATE] = {(intptr_t)call->state},
                               [COUNT] = {call->count},
                               [INPUT_OFFSET] = {call->input->offset},
                               [OUTPUT_OFFSET] = {call->output->offset},
                               [INPUT_BYTES] = {call->input_bytes},
                               [OUTPUT_BYTES] = {call->output_bytes}};
  return hs_launch(context, &segments[may_fault], 1, arrays, scalars);
}
