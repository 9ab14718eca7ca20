#include "rt/app/stand_ins.h"

#include "rt/app/clashes.h"

#include <stdlib.h>

static const double usual_rate = 48000;

static bool name_file(void *self, int index, const char *path, hs_error *error) {
  const hs_command_line *command = ((const hs_stand_ins *)self)->command;
  return command->interface->files[index].is_output || hs_check_report_spares(command, path, error);
}

static bool find_input_rate(void *self, double *rate, hs_error *error) {
  (void)error;
  hs_stand_ins *stand_ins = self;
  stand_ins->has_given_rate = true;
  *rate = stand_ins->rate;
  return true;
}

static bool open_files(void *self, hs_error *error) {
  (void)self;
  (void)error;
  return true;
}

static const hs_source *source_at(void *self, int index) {
  return &((hs_stand_ins *)self)->inputs[index].source;
}

static const hs_sink *sink_at(void *self, int index) {
  (void)self;
  (void)index;
  return NULL;
}

// NULL for an output, and for void.
static const hs_item_type *input_at(const hs_interface *interface, int index) {
  if (index < interface->file_count)
    return interface->files[index].is_output ? NULL : &interface->files[index].item;
  return interface->input.kind == HS_ITEM_VOID ? NULL : &interface->input;
}

const hs_item_type *hs_first_input(const hs_interface *interface) {
  const hs_item_type *first = input_at(interface, interface->file_count);
  for (int i = 0; i < interface->file_count && !first; i++)
    first = input_at(interface, i);
  return first;
}

bool hs_stand_ins_create(hs_stand_ins *stand_ins, const hs_command_line *command,
                         const hs_dimensions *size, bool is_brief, hs_job *job, hs_error *error) {
  const hs_interface *interface = command->interface;
  hs_ratio given = command->input_rate;
  *stand_ins = (hs_stand_ins){
      .command = command,
      .rate = given.numerator ? (double)given.numerator / (double)given.denominator : usual_rate,
      .files = {stand_ins, name_file, find_input_rate, open_files, source_at, sink_at},
      .inputs = calloc((size_t)interface->file_count + 1, sizeof(hs_made_up))};
  if (!stand_ins->inputs)
    return hs_fail(error, HS_FAILED, "out of memory");
  for (int i = 0; i <= interface->file_count; i++) {
    const hs_item_type *type = input_at(interface, i);
    if (type && !hs_made_up_create_tiled(&stand_ins->inputs[i], type, size, is_brief, error))
      return false;
  }
  hs_made_up *top = &stand_ins->inputs[interface->file_count];
  *job = (hs_job){.settings = {.bench = 1, .iterations = -1, .batch = command->settings.batch},
                  .options = command->values,
                  .source = top->type ? &top->source : NULL,
                  .files = &stand_ins->files};
  return true;
}

void hs_stand_ins_release(hs_stand_ins *stand_ins) {
  for (int i = 0; stand_ins->inputs && i <= stand_ins->command->interface->file_count; i++)
    hs_made_up_release(&stand_ins->inputs[i]);
  free(stand_ins->inputs);
  stand_ins->inputs = NULL;
}
