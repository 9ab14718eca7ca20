#include "rt/explain/report.h"

#include "rt/app/stand_ins.h"
#include "rt/engine/selection.h"

#include <stdlib.h>
#include <string.h>

// ---- The machine ----

static int count_gpus(const hs_machine *machine) {
  int gpus = 0;
  while (gpus + 1 < machine->count && machine->devices[gpus + 1].is_gpu)
    gpus++;
  return gpus;
}

// A driver may take most of a second to start, so a machine that was measured is believed.
static bool find_machine(hs_report *report, bool names_devices, hs_error *error) {
  hs_evidence *evidence = &report->evidence;
  hs_evidence_open(evidence, report->program);
  if (report->command->explanation.platform) {
    hs_machine machine;
    if (!hs_machine_read(&machine, report->command->explanation.platform, error))
      return false;
    hs_evidence_suppose(evidence, &machine);
  } else if (report->program->opencl_source && (!evidence->machine.is_measured || names_devices)) {
    hs_opencl_catalog catalog = {0};
    hs_opencl_discover(&catalog);
    hs_evidence_meet(evidence, &catalog);
  }
  return true;
}

static bool read_flags(hs_report *report, hs_error *error) {
  const hs_settings *settings = &report->command->settings;
  const hs_machine *machine = hs_report_machine(report);
  hs_selection devices, split;
  if (!hs_selection_parse(&devices, settings->devices, false, error) ||
      !hs_selection_parse(&split, settings->split, true, error) ||
      !find_machine(
          report, hs_selection_needs_opencl(&devices) || hs_selection_needs_opencl(&split), error))
    return false;
  hs_query *asked = &report->asked;
  asked->devices = report->usual_devices = 1U << HS_HOST;
  if (!report->program->opencl_source)
    return true;
  int gpus = count_gpus(machine);
  if (!hs_selection_resolve_among(&devices, machine->count - 1, gpus, error) ||
      !hs_selection_resolve_among(&split, machine->count - 1, gpus, error))
    return false;
  report->usual_devices = (2U << gpus) - 1;
  asked->devices = settings->devices ? devices.named : report->usual_devices;
  asked->is_forced = settings->split != NULL;
  if (!asked->is_forced)
    return true;
  memcpy(asked->weights, split.weights, sizeof asked->weights);
  unsigned sharing;
  if (!hs_selection_sharers(&split, settings->devices ? &devices : NULL, &sharing, error))
    return false;
  asked->devices |= sharing;
  return true;
}

// ---- The outline's indices ----

static void index_tree(hs_report *report) {
  const hs_outline *outline = report->outline;
  for (int i = 1; i < outline->stream_count; i++)
    report->depths[i] = report->depths[outline->streams[i].parent] + 1;
  for (int i = outline->stream_count - 1; i >= 0; i--) {
    int parent = outline->streams[i].parent;
    report->ends[i] = (int)hs_larger(report->ends[i], i + 1);
    if (parent >= 0)
      report->ends[parent] = (int)hs_larger(report->ends[parent], report->ends[i]);
  }
}

// With no list it counts. With one, it fills each part's run from the end.
static void visit_members(hs_report *report, int *list) {
  for (int i = report->outline->stream_count - 1; i >= 0; i--) {
    const hs_stream_outline *stream = &report->outline->streams[i];
    for (int seat = 0; seat <= stream->seat_count && stream->portrait->kind == HS_STREAM_FILTER;
         seat++) {
      bool is_serial = seat == stream->seat_count;
      if (!is_serial &&
          hs_first_seat_in(stream, stream->seats[seat].segment) != &stream->seats[seat])
        continue;
      int part =
          is_serial ? report->program->segment_count + stream->actor : stream->seats[seat].segment;
      if (list)
        list[--report->first_members[part]] = i;
      else
        report->first_members[part]++;
    }
  }
}

static bool index_parts(hs_report *report) {
  visit_members(report, NULL);
  for (int part = 1; part <= report->part_count; part++)
    report->first_members[part] += report->first_members[part - 1];
  report->members = calloc((size_t)report->first_members[report->part_count] + 1, sizeof(int));
  if (report->members)
    visit_members(report, report->members);
  return report->members != NULL;
}

bool hs_report_create(hs_report *report, const hs_command_line *command,
                      const hs_candidate *candidate, hs_error *error) {
  const hs_program *program = candidate->program;
  const hs_item_type *input = hs_first_input(command->interface);
  size_t streams = (size_t)program->outline->stream_count;
  int parts = program->segment_count + program->actor_count;
  *report = (hs_report){.command = command,
                        .program = program,
                        .outline = program->outline,
                        .variant = candidate->variant,
                        .has_plain_items = !input || input->kind == HS_ITEM_PLAIN,
                        .depths = calloc(streams, sizeof(int)),
                        .ends = calloc(streams, sizeof(int)),
                        .part_count = parts,
                        .first_members = calloc((size_t)parts + 1, sizeof(int))};
  if (!report->depths || !report->ends || !report->first_members || !index_parts(report))
    return hs_fail(error, HS_FAILED, "out of memory");
  index_tree(report);
  return read_flags(report, error);
}

void hs_report_release(hs_report *report) {
  for (int i = 0; i < report->scale_count; i++) {
    hs_survey_release(&report->scales[i]->survey);
    free(report->scales[i]);
  }
  hs_evidence_close(&report->evidence);
  free(report->depths);
  free(report->ends);
  free(report->first_members);
  free(report->members);
}
