// The report's first three lines, and the remarks that qualify them.
#include "rt/explain/answer.h"

#include <math.h>
#include <string.h>

static const double notable_gain = 1.1, notable_part = 0.15;

const char *hs_limit_name(hs_limit limit) {
  static const char *const names[] = {[HS_BY_CPU] = "cpu",
                                      [HS_BY_KERNEL] = "kernel",
                                      [HS_BY_LINK] = "link",
                                      [HS_BY_SERIAL] = "serial",
                                      [HS_BY_FILES] = "io"};
  return names[limit];
}

static hs_phrase lap_phrase(const hs_answer *answer) {
  return hs_say(answer->query.scale->survey.lap_items > 1 ? "a batch" : "an item");
}

hs_phrase hs_throughput_phrase(const hs_answer *answer) {
  const hs_scale *scale = answer->query.scale;
  double items = (double)scale->survey.lap_items;
  hs_phrase phrase = hs_say("%s items/s", hs_count_phrase(items / answer->seconds).text);
  if (!answer->report->has_plain_items)
    hs_say_more(&phrase, " at %s", hs_size_phrase(scale->size).text);
  hs_say_more(&phrase, " (%s %s) on %s", hs_time_phrase(answer->seconds).text,
              items > 1 ? hs_say("for %s", hs_count_phrase(items).text).text : "each",
              hs_shares_phrase(answer->scenario.shares).text);
  return phrase;
}

// ---- The bottleneck ----

static const hs_crossing *largest_crossing(const hs_answer *answer, int device) {
  const hs_scenario *scenario = &answer->scenario;
  const hs_crossing *largest = NULL;
  for (const hs_crossing *at = scenario->crossings;
       at < scenario->crossings + scenario->crossing_count; at++)
    if (at->device == device && (!largest || at->seconds > largest->seconds))
      largest = at;
  return largest;
}

static bool is_bound_by_commands(const hs_answer *answer) {
  return answer->bottleneck.seconds == answer->scenario.loads[answer->bottleneck.device].commands;
}

static hs_phrase link_phrase(const hs_answer *answer) {
  int device = answer->bottleneck.device;
  const hs_scenario *scenario = &answer->scenario;
  hs_phrase time = hs_time_phrase(answer->bottleneck.seconds);
  if (is_bound_by_commands(answer))
    return hs_say("the link to %s: its commands and round trips take %s %s", hs_device_name(device),
                  time.text, lap_phrase(answer).text);
  bool is_up = scenario->loads[device].up >= scenario->loads[device].down;
  double bytes = 0;
  for (int i = 0; i < scenario->crossing_count; i++)
    if (scenario->crossings[i].device == device && scenario->crossings[i].is_up == is_up)
      bytes += scenario->crossings[i].bytes;
  return hs_say("the link to %s: %s %s takes %s, and its kernels %s", hs_device_name(device),
                is_up ? "uploading" : "downloading", hs_bytes_phrase(bytes).text, time.text,
                hs_time_phrase(scenario->loads[device].compute).text);
}

hs_phrase hs_bottleneck_phrase(const hs_answer *answer) {
  const hs_bottleneck *worst = &answer->bottleneck;
  const hs_scale *scale = answer->query.scale;
  if (worst->limit == HS_BY_FILES)
    return hs_say("I/O: %s takes %s %s, and computing %s",
                  scale->reading > scale->writing ? "reading the input" : "writing the output",
                  hs_time_phrase(worst->seconds).text, lap_phrase(answer).text,
                  hs_time_phrase(answer->computing_seconds).text);
  if (worst->limit == HS_BY_LINK)
    return link_phrase(answer);
  if (worst->part < 0)
    return hs_say("I/O: the program only passes its items on");
  hs_phrase name = hs_part_name(answer, worst->part);
  if (hs_part_is_fan(answer->report, worst->part))
    return hs_say("the CPU: %s takes %s %s to move items", name.text,
                  hs_time_phrase(hs_part_seconds(answer, worst->part)).text,
                  lap_phrase(answer).text);
  if (worst->limit == HS_BY_SERIAL)
    return hs_say("a serial filter: %s takes %s %s on one thread", name.text,
                  hs_time_phrase(hs_part_seconds(answer, worst->part)).text,
                  lap_phrase(answer).text);
  double all = 0;
  for (int part = 0; part < answer->report->program->segment_count; part++)
    all += answer->scenario.segments[part].shares[worst->device] *
           answer->scenario.segments[part].whole[worst->device].compute;
  const hs_segment_cost *cost = &answer->scenario.segments[worst->part];
  double percent = 100 * cost->shares[worst->device] * cost->whole[worst->device].compute / all;
  int threads = answer->scenario.threads;
  hs_phrase place = worst->limit == HS_BY_CPU
                        ? hs_say("the CPU, with %d thread%s", threads, threads == 1 ? "" : "s")
                        : hs_say("the kernels on %s", hs_device_name(worst->device));
  return hs_say("%s: %.0f%% of that time is in %s", place.text, percent, name.text);
}

// ---- What to change ----

// "Blur (blur.hs:3)", or for the library, where it was added.
static hs_phrase subject_phrase(const hs_report *report, int stream, hs_line line) {
  const hs_stream_outline *own = &report->outline->streams[hs_own_stream(report, stream)];
  if (own->portrait->is_library && own->parent >= 0)
    line = (hs_line){hs_portrait_at(report, own->parent)->line.file, own->added_at};
  return hs_say("%s (%s)", own->portrait->name, hs_line_phrase(line).text);
}

// The library's own code is not for its user to change.
static bool advise_remedy(const hs_answer *answer, int part, hs_loss loss, hs_phrase *advice) {
  for (int at = 0, stream; (stream = hs_part_next_filter(answer, part, &at)) >= 0;) {
    const hs_portrait *filter = hs_portrait_at(answer->report, stream);
    const hs_obstacle *obstacle = hs_find_obstacle(filter, loss);
    if (obstacle && obstacle->remedy && !filter->is_library) {
      *advice = hs_say("%s: %s%s; %s", subject_phrase(answer->report, stream, obstacle->line).text,
                       loss == HS_NO_FUSION ? "not fused " : "", obstacle->cause, obstacle->remedy);
      return true;
    }
  }
  return false;
}

static bool advise_other_flags(const hs_answer *answer, hs_phrase *advice) {
  const hs_report *report = answer->report;
  hs_query usual = {.scale = answer->query.scale, .devices = report->usual_devices};
  if (!answer->query.is_forced && answer->query.devices == usual.devices)
    return false;
  hs_answer other;
  bool is_better =
      hs_answer_find(&other, report, usual) && other.seconds * notable_gain < answer->seconds;
  if (is_better)
    *advice = hs_say("leave the choice of devices to the planner: %s would be %.1f times as fast",
                     hs_shares_phrase(other.scenario.shares).text, answer->seconds / other.seconds);
  hs_answer_release(&other);
  return is_better;
}

static hs_phrase advise_on_work(const hs_answer *answer, int part) {
  int stream = hs_heaviest_filter(answer, part);
  if (stream < 0)
    return hs_say("move fewer items through %s", hs_part_name(answer, part).text);
  const hs_portrait *filter = hs_portrait_at(answer->report, stream);
  const float *mix = filter->mix.shares;
  hs_phrase name = subject_phrase(answer->report, stream, filter->line);
  if (hs_part_is_serial(answer->report, part))
    return hs_say("%s must work in order: give it fewer items, or less to do for each", name.text);
  if (filter->is_library)
    return hs_say("%s has the most operations: give it cheaper parameters, %sor %s items",
                  name.text, strpbrk(filter->input, "34") ? "fewer lanes, " : "",
                  answer->report->has_plain_items ? "fewer" : "smaller");
  if (mix[HS_MIX_DOUBLE] > notable_part)
    return hs_say("%s: use float for double, which doubles the vectors' lanes", name.text);
  if (mix[HS_MIX_ATOMIC] > notable_part / 3 && mix[HS_MIX_SCATTERED] > notable_part / 3)
    return hs_say("%s: it counts into scattered elements, one at a time; count only a sample, such "
                  "as every other row",
                  name.text);
  if (mix[HS_MIX_SCATTERED] > notable_part)
    return hs_say("%s: neighbouring iterations use far-apart elements; where it can, let the "
                  "forall's last index be the last subscript",
                  name.text);
  if (filter->divergent_count > 0 && mix[HS_MIX_DIVERGENT] > mix[HS_MIX_BRANCHES] / 2)
    return hs_say("%s: lanes disagree at %s, so each waits for the slowest; move work out of that "
                  "branch or loop",
                  name.text, hs_line_phrase(filter->divergent[0]).text);
  if (mix[HS_MIX_SLOW] > notable_part / 3)
    return hs_say("%s: divide and take roots less often, as by multiplying with a reciprocal",
                  name.text);
  return hs_say("%s has the most operations: shorten its loops%s", name.text,
                mix[HS_MIX_FLOAT] > notable_part && !answer->report->has_plain_items
                    ? ", or compute in integers, which have more lanes"
                    : ", or move what repeats out of them");
}

static bool is_bound_by_memory(const hs_answer *answer, int part) {
  const double least_instructions_per_byte = 0.25;
  const hs_counts *counts = &answer->scenario.segments[part].counts;
  return counts->instructions + counts->scattered_accesses <
         least_instructions_per_byte * counts->touched_bytes;
}

static hs_phrase advise_on_segment(const hs_answer *answer, int part) {
  hs_phrase advice;
  bool is_on_cpu = answer->bottleneck.device == HS_HOST;
  if ((is_on_cpu && answer->query.devices > 1 &&
       advise_remedy(answer, part, HS_NO_DEVICE, &advice)) ||
      (is_on_cpu && advise_remedy(answer, part, HS_NO_VECTORS, &advice)))
    return advice;
  if (!is_bound_by_memory(answer, part))
    return advise_on_work(answer, part);
  if (advise_remedy(answer, part, HS_NO_FUSION, &advice))
    return advice;
  return hs_say("%s mostly moves memory, %s %s: use narrower items, or fewer lanes",
                hs_part_name(answer, part).text,
                hs_bytes_phrase(answer->scenario.segments[part].counts.touched_bytes).text,
                lap_phrase(answer).text);
}

static hs_phrase advise_on_link(const hs_answer *answer) {
  const hs_crossing *largest = largest_crossing(answer, answer->bottleneck.device);
  if (!largest || is_bound_by_commands(answer))
    return hs_say("give each launch more work: %s, or fewer passes over them",
                  answer->report->has_plain_items ? "more items, with --batch" : "larger items");
  hs_phrase advice;
  for (int i = 0; i < answer->shown_count; i++) {
    int part = answer->shown[i];
    if (answer->scenario.crossing_count > 2 &&
        advise_remedy(answer, part,
                      hs_part_is_serial(answer->report, part) ? HS_NO_SPLIT : HS_NO_DEVICE,
                      &advice))
      return advice;
  }
  hs_phrase end = hs_crossing_end(answer, largest, !largest->is_up);
  return hs_say("move fewer bytes: %s go %s %s, so narrow %s; more filters would cost little",
                hs_bytes_phrase(largest->bytes).text, largest->is_up ? "up to" : "down from",
                end.text, largest->is_up ? "its input" : "its output");
}

hs_phrase hs_advice_phrase(const hs_answer *answer) {
  const hs_bottleneck *worst = &answer->bottleneck;
  hs_phrase advice;
  if (worst->limit == HS_BY_FILES)
    return hs_say("use a format that is quicker to %s, such as Y4M, PNM or raw; for many stills, "
                  "-o DIR codes them in parallel",
                  answer->query.scale->reading > answer->query.scale->writing ? "read" : "write");
  if (advise_other_flags(answer, &advice))
    return advice;
  if (worst->limit == HS_BY_LINK)
    return advise_on_link(answer);
  if (worst->part < 0)
    return hs_say("nothing in the program; its files set the pace");
  if (!hs_part_is_serial(answer->report, worst->part))
    return advise_on_segment(answer, worst->part);
  return advise_remedy(answer, worst->part, HS_NO_SPLIT, &advice)
             ? advice
             : advise_on_work(answer, worst->part);
}

// ---- Flags and remarks ----

static hs_phrase devices_flag(const hs_answer *answer, bool is_pinned) {
  const hs_decision *decision = &answer->scenario.decision;
  bool is_split = decision->is_forced || (is_pinned && decision->way != HS_PLACED);
  if (!is_split && !is_pinned && answer->query.devices == answer->report->usual_devices)
    return (hs_phrase){0};
  int percentages[HS_MAX_DEVICES];
  hs_round_shares(decision->shares, percentages);
  hs_phrase flag = hs_say(is_split ? " --split" : " --devices");
  const char *separator = " ";
  for (int i = 0; i < HS_MAX_DEVICES; i++) {
    if (is_split ? percentages[i] == 0 : !(answer->query.devices >> i & 1))
      continue;
    hs_say_more(&flag, "%s%s%s", separator, hs_device_name(i),
                is_split ? hs_say("=%d", percentages[i]).text : "");
    separator = ",";
  }
  return flag;
}

hs_phrase hs_flags_phrase(const hs_answer *answer, bool is_pinned) {
  const hs_report *report = answer->report;
  const hs_survey *survey = &answer->query.scale->survey;
  hs_phrase flags = devices_flag(answer, is_pinned);
  if (report->command->settings.threads)
    hs_say_more(&flags, " --threads %d", report->command->settings.threads);
  if (survey->asked_batch)
    hs_say_more(&flags, " --batch %ld", (long)survey->asked_batch);
  if (report->variant && (is_pinned || report->command->settings.variant))
    hs_say_more(&flags, " --variant %s", report->variant);
  return hs_say("%s", flags.text + (*flags.text == ' '));
}

static hs_phrase start_remark(const hs_answer *answer) {
  const hs_machine *machine = hs_report_machine(answer->report);
  hs_prospect prospect = {.is_known = machine->is_measured, .gains = true};
  for (int i = HS_HOST + 1; i < machine->count; i++)
    if (machine->devices[i].is_gpu)
      prospect.start_seconds = fmax(prospect.start_seconds, machine->devices[i].start_seconds);
  return hs_say("With no flags a program begins on the CPU. The GPU joins, with these shares, in a "
                "job of over %s; --devices waits for it.",
                hs_time_phrase(hs_prospect_repayment(prospect)).text);
}

int hs_find_remarks(const hs_answer *answer, hs_phrase remarks[HS_MOST_REMARKS]) {
  const hs_report *report = answer->report;
  const hs_scale *scale = answer->query.scale;
  int count = 0;
  if (!hs_report_machine(report)->is_measured)
    remarks[count++] = hs_say("This machine's rates are guessed; `hsc tune` measures them.");
  if (!answer->query.is_forced && answer->query.devices == report->usual_devices &&
      answer->scenario.shares[HS_HOST] < 1 - 1e-9)
    remarks[count++] = start_remark(answer);
  if (scale->survey.is_dry && scale->survey.is_steered)
    remarks[count++] =
        hs_say("Serial code reads what kernels wrote, taken here as zeros, so a real "
               "input may make more launches.");
  if (report->command->explanation.platform && answer->serial_seconds > answer->seconds / 10)
    remarks[count++] = hs_say("Serial code was timed on this machine, and not on the platform's.");
  if (scale->survey.is_cut && scale == report->scales[report->scale_count - 1])
    remarks[count++] =
        hs_say("Its serial code is slow, so this is for a smaller batch than a run has.");
  if (report->has_assumed_rate)
    remarks[count++] =
        hs_say("The input is taken to have %.0f items a second; --input-rate gives another.",
               report->input_rate);
  if (!scale->input)
    remarks[count++] = hs_say("Times are from memory to memory. `PROGRAM --explain INPUT OUTPUT` "
                              "times the files too, and writes nothing.");
  return count;
}
