// The sizes at which a report has surveyed its program.
#include "rt/explain/report.h"

#include "rt/app/stand_ins.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BATCH = 64, BATCH_GROWTH = 256 };

static const double round_seconds = 0.04;  // of serial code
static const double ladder_seconds = 0.15; // for all the common sizes

static const hs_dimensions common_frames[] = {
    {2, {80, 45}},     {2, {160, 90}},    {2, {320, 180}},   {2, {480, 270}},
    {2, {640, 360}},   {2, {960, 540}},   {2, {1280, 720}},  {2, {1920, 1080}},
    {2, {2560, 1440}}, {2, {3840, 2160}}, {2, {5120, 2880}}, {2, {7680, 4320}}};
enum { COMMON_COUNT = sizeof common_frames / sizeof *common_frames };

static int rank_of(const hs_interface *interface) {
  const hs_item_type *input = hs_first_input(interface);
  return !input || input->kind == HS_ITEM_PLAIN ? 0 : input->kind == HS_ITEM_YUV ? 2 : input->rank;
}

// As made-up items have it: a size of another rank is flattened, or made square.
static hs_dimensions with_rank(hs_dimensions size, int rank) {
  hs_dimensions shaped = {.count = rank > 0 ? rank : 1};
  for (int i = 0; i < shaped.count; i++)
    shaped.sizes[i] =
        (int32_t)fmin(round(pow(hs_dimensions_elements(size), 1.0 / shaped.count)), INT32_MAX);
  return size.count == shaped.count ? size : shaped;
}

hs_dimensions hs_usual_size(const hs_interface *interface) {
  int rank = rank_of(interface);
  return rank == 2 ? (hs_dimensions){2, {1920, 1080}}
                   : with_rank((hs_dimensions){1, {1 << 21}}, rank);
}

int hs_scale_index(const hs_report *report, const hs_scale *scale) {
  int index = 0;
  while (index < report->scale_count - 1 && report->scales[index] != scale)
    index++;
  return index;
}

static hs_scale *find_known(const hs_report *report, hs_dimensions size) {
  for (int i = 0; i < report->scale_count; i++)
    if (memcmp(report->scales[i]->size.sizes, size.sizes, size.count * sizeof *size.sizes) == 0)
      return report->scales[i];
  return NULL;
}

// Each set of the devices that a report can switch, and the set that was asked for.
static void list_decisions(const hs_report *report, hs_survey *survey) {
  int switches = report->program->opencl_source
                     ? (int)hs_smaller(hs_report_machine(report)->count, HS_MOST_SWITCHES)
                     : 1;
  for (unsigned devices = 1; devices < 1U << switches; devices++)
    survey->decisions[survey->decision_count++].devices = devices;
  if (report->asked.devices >> switches)
    survey->decisions[survey->decision_count++].devices = report->asked.devices;
}

static hs_scale *keep(hs_report *report, hs_scale *scale) {
  hs_scale *known = find_known(report, scale->size);
  if (known) {
    known->survey.is_cut &= scale->survey.is_cut;
    hs_survey_release(&scale->survey);
    free(scale);
    return known;
  }
  scale->elements = hs_dimensions_elements(scale->size);
  int place = report->scale_count++;
  for (; place > 0 && report->scales[place - 1]->elements > scale->elements; place--)
    report->scales[place] = report->scales[place - 1];
  return report->scales[place] = scale;
}

hs_scale *hs_scale_from_job(hs_report *report, const hs_job *job, const hs_dimensions *size,
                            bool is_dry, hs_error *error) {
  hs_scale *scale = report->scale_count < HS_MOST_SCALES ? calloc(1, sizeof *scale) : NULL;
  if (!scale) {
    hs_fail(error, HS_FAILED, "there is no room for another size");
    return NULL;
  }
  hs_survey *survey = &scale->survey;
  survey->is_dry = is_dry;
  survey->most_batch = report->most_batch;
  survey->premise = (hs_premise){.program = report->program,
                                 .evidence = &report->evidence,
                                 .threads = report->command->settings.threads};
  list_decisions(report, survey);
  if (!hs_survey_take(survey, *job, error)) {
    hs_survey_release(survey);
    free(scale);
    return NULL;
  }
  scale->size = report->has_plain_items
                    ? (hs_dimensions){1, {(int32_t)hs_smaller(survey->lap_items, INT32_MAX)}}
                    : *size;
  return keep(report, scale);
}

static hs_scale *try_stand_ins(hs_report *report, hs_dimensions size, int64_t batch, bool is_dry,
                               hs_error *error) {
  hs_stand_ins stand_ins;
  hs_job job;
  hs_scale *scale = NULL;
  if (hs_stand_ins_create(&stand_ins, report->command, &size, true, &job, error)) {
    job.settings.batch = batch;
    report->input_rate = stand_ins.rate =
        report->input_rate > 0 ? report->input_rate : stand_ins.rate;
    scale = hs_scale_from_job(report, &job, &size, is_dry, error);
    report->has_assumed_rate |= stand_ins.has_given_rate && !report->command->input_rate.numerator;
  }
  hs_stand_ins_release(&stand_ins);
  return scale;
}

// A program that insists on one rate usually has it as a parameter.
static hs_scale *try_other_rates(hs_report *report, hs_dimensions size, int64_t batch) {
  const hs_interface *interface = report->command->interface;
  double usual = report->input_rate;
  for (int i = 0; i < interface->option_count; i++) {
    hs_scalar_type type = interface->options[i].scalar;
    hs_scalar value = report->command->values[i].lanes[0];
    report->input_rate = type == HS_FLOAT    ? value.single
                         : type == HS_DOUBLE ? value.real
                                             : (double)value.integer;
    hs_scale *scale =
        report->input_rate >= 1 ? try_stand_ins(report, size, batch, true, &(hs_error){0}) : NULL;
    if (scale)
      return scale;
  }
  report->input_rate = usual;
  return NULL;
}

static hs_scale *make_up(hs_report *report, hs_dimensions size, int64_t batch, bool may_run,
                         hs_error *error) {
  hs_error first = {0};
  hs_scale *scale = try_stand_ins(report, size, batch, true, &first);
  if (!scale && report->has_assumed_rate && report->scale_count == 0)
    scale = try_other_rates(report, size, batch);
  if (!scale && may_run)
    return try_stand_ins(report, size, batch, false, error);
  if (!scale)
    *error = first;
  return scale;
}

// The program's own batch, or the largest that its serial code gets through quickly.
static hs_scale *find_largest_batch(hs_report *report, bool may_run, hs_error *error) {
  const hs_command_line *command = report->command;
  hs_scale *scale = NULL;
  for (int64_t most = FIRST_BATCH; most >= 2 * report->most_batch;) {
    if (scale)
      scale->survey.asked_batch = report->most_batch;
    report->most_batch = most;
    scale =
        make_up(report, hs_usual_size(command->interface), command->settings.batch, may_run, error);
    if (!scale || !scale->survey.is_cut)
      break;
    double seconds = scale->survey.host_seconds;
    most = (int64_t)((double)most * fmin(round_seconds / fmax(seconds, 1e-9), BATCH_GROWTH));
  }
  report->most_batch = 0;
  return scale;
}

// A stream of plain items is cut into batches, so no size is larger than the program's own choice.
static hs_scale *survey_size(hs_report *report, hs_dimensions size, bool may_run, hs_error *error) {
  const hs_interface *interface = report->command->interface;
  int64_t batch = report->command->settings.batch;
  if (!report->has_plain_items) {
    size = size.count ? with_rank(size, rank_of(interface)) : hs_usual_size(interface);
    hs_scale *known = find_known(report, size);
    return known ? known : make_up(report, size, batch, may_run, error);
  }
  hs_scale *largest = report->scale_count ? report->scales[report->scale_count - 1]
                                          : find_largest_batch(report, may_run, error);
  if (!largest || !size.count || hs_dimensions_elements(size) >= largest->elements)
    return largest;
  batch = hs_larger((int64_t)hs_dimensions_elements(size) / largest->survey.steady_items, 1);
  hs_scale *known =
      find_known(report, (hs_dimensions){1, {(int32_t)(batch * largest->survey.steady_items)}});
  return known ? known : make_up(report, hs_usual_size(interface), batch, may_run, error);
}

hs_scale *hs_scale_at(hs_report *report, hs_dimensions size, hs_error *error) {
  return survey_size(report, size, !report->outline->is_sketch, error);
}

// A size at which the program faults is left out.
void hs_add_common_scales(hs_report *report) {
  int64_t start = hs_now();
  double last_seconds = 0, last_elements = 1;
  for (int i = 0; i < COMMON_COUNT; i++) {
    hs_dimensions size = rank_of(report->command->interface) == 2
                             ? common_frames[i]
                             : (hs_dimensions){1, {256 << (i + (i + 1) / 2)}};
    int64_t before = hs_now();
    double expected = last_seconds * fmin(hs_dimensions_elements(size) / last_elements, 2);
    if ((double)(before - start) / HS_SECOND + expected > ladder_seconds)
      return;
    survey_size(report, size, false, &(hs_error){0});
    last_seconds = (double)(hs_now() - before) / HS_SECOND;
    last_elements = hs_dimensions_elements(size);
  }
}
