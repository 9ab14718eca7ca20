#include "rt/explain/text.h"

#include <stdarg.h>
#include <string.h>

enum { CURVE_STEPS = 4, MOST_ALIKE = 3, NAME_COLUMNS = 30, DEEPEST_INDENT = 10 };

// A path may hold anything, and must not steer the terminal.
__attribute__((format(printf, 2, 3))) static void line(FILE *out, const char *format, ...) {
  char text[4 * sizeof(hs_phrase)];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  size_t length = strlen(text);
  while (length > 0 && text[length - 1] == ' ')
    length--;
  for (size_t i = 0; i < length; i++)
    fputc((unsigned char)text[i] < ' ' || text[i] == 127 ? '?' : text[i], out);
  fputc('\n', out);
}

static void heading(FILE *out, const char *title) {
  fprintf(out, "\n%s\n", title);
}

hs_phrase hs_measured_phrase(const hs_answer *answer, double measured) {
  return hs_say("%s, against %s predicted (%+.0f%%)", hs_time_phrase(measured).text,
                hs_time_phrase(answer->computing_seconds).text,
                100 * (answer->computing_seconds / measured - 1));
}

// ---- The graph ----

static hs_phrase numbers_phrase(const hs_answer *answer, int stream) {
  hs_phrase phrase = {0};
  for (int at = 0, part, count = 0; (part = hs_filter_next_part(answer, stream, &at)) >= 0; count++)
    if (count <= MOST_ALIKE)
      hs_say_more(&phrase, "%s%s", count ? "," : "",
                  count < MOST_ALIKE ? hs_say("%d", answer->numbers[part]).text : "...");
  return phrase;
}

hs_phrase hs_where_phrase(const hs_answer *answer, int stream) {
  int longest = hs_longest_part(answer, stream);
  if (longest < 0)
    return (hs_phrase){0};
  return hs_part_is_serial(answer->report, longest)
             ? hs_say("serial")
             : hs_shares_phrase(hs_part_shares(answer, longest));
}

static hs_phrase fans_phrase(const hs_portrait *stream) {
  return stream->split ? hs_say("split %s, join %s", stream->split, stream->join) : (hs_phrase){0};
}

static void write_node(FILE *out, const hs_answer *answer, int stream) {
  const hs_portrait *portrait = hs_portrait_at(answer->report, stream);
  int indent = 2 * (int)hs_smaller(answer->report->depths[stream], DEEPEST_INDENT);
  hs_phrase name = hs_say("%*s%s", indent, "", portrait->name);
  if (portrait->kind != HS_STREAM_FILTER) {
    line(out, "  %-*s %s, %s -> %s%s%s", NAME_COLUMNS, name.text,
         hs_stream_kind_name(portrait->kind), portrait->input, portrait->output,
         portrait->split ? ", " : "", fans_phrase(portrait).text);
    return;
  }
  line(out, "  %-*s %-20s %-11s %-10s %-7s %s", NAME_COLUMNS, name.text,
       hs_rates_phrase(portrait).text, portrait->output, hs_filter_shape(answer, stream).text,
       numbers_phrase(answer, stream).text, hs_where_phrase(answer, stream).text);
}

static bool are_alike(const hs_answer *answer, int one, int other) {
  const hs_report *report = answer->report;
  int count = report->ends[one] - one;
  bool is_same = report->ends[other] - other == count;
  for (int i = 0; i < count && is_same; i++)
    is_same =
        hs_portrait_at(report, one + i) == hs_portrait_at(report, other + i) &&
        strcmp(hs_where_phrase(answer, one + i).text, hs_where_phrase(answer, other + i).text) == 0;
  return is_same;
}

// A long run of like siblings is cut short.
static void write_tree(FILE *out, const hs_answer *answer, int stream) {
  const hs_report *report = answer->report;
  write_node(out, answer, stream);
  for (int child = stream + 1; child < report->ends[stream];) {
    int count = 1, end = report->ends[child];
    for (; end < report->ends[stream] && are_alike(answer, child, end); end = report->ends[end])
      count++;
    int shown = count > MOST_ALIKE ? MOST_ALIKE - 1 : count;
    for (int i = 0; i < shown; i++, child = report->ends[child])
      write_tree(out, answer, child);
    if (shown < count)
      line(out, "  %*s... and %d more like it",
           2 * (int)hs_smaller(report->depths[child], DEEPEST_INDENT), "", count - shown);
    child = end;
  }
}

// ---- Filters ----

static void write_use(FILE *out, const hs_buffer_use *use) {
  static const char *const patterns[] = {[HS_PATTERN_SPLIT] = "split",
                                         [HS_PATTERN_CONSTANT] = "constant, sent once",
                                         [HS_PATTERN_WHOLE] = "whole, on each device"};
  hs_phrase halo = {0};
  if (use->has_halo && (use->before || use->after))
    halo = hs_say(", halo %d before and %d after", use->before, use->after);
  line(out, "  %-9s %s: %s%s", hs_say("%ss", hs_access_name(use->access)).text, use->name,
       patterns[use->pattern], halo.text);
}

static void write_features(FILE *out, const hs_portrait *filter) {
  static const char *const names[] = {
      [HS_MIX_INTEGER] = "integer",     [HS_MIX_FLOAT] = "float",   [HS_MIX_DOUBLE] = "double",
      [HS_MIX_SLOW] = "divisions",      [HS_MIX_LOADS] = "loads",   [HS_MIX_STORES] = "stores",
      [HS_MIX_SCATTERED] = "scattered", [HS_MIX_ATOMIC] = "atomic", [HS_MIX_BRANCHES] = "branches"};
  hs_phrase mix = {0};
  for (int kind = 0; kind <= HS_MIX_BRANCHES; kind++)
    if (filter->mix.shares[kind] >= 0.005)
      hs_say_more(&mix, "%s%s %.0f%%", *mix.text ? ", " : "", names[kind],
                  100 * filter->mix.shares[kind]);
  if (*mix.text)
    line(out, "  work      %s", mix.text);
  hs_phrase lines = {0};
  for (int i = 0; i < filter->divergent_count; i++)
    hs_say_more(&lines, "%s%s", i ? ", " : "", hs_line_phrase(filter->divergent[i]).text);
  if (filter->is_splittable)
    line(out, "  vectors   %d lane%s; %s%s", filter->lanes, filter->lanes == 1 ? "" : "s",
         *lines.text ? "divergent at " : "no divergent branch", lines.text);
}

static void write_traits(FILE *out, const hs_report *report, const hs_portrait *stream) {
  static const char *const losses[] = {[HS_NO_SPLIT] = "not split:",
                                       [HS_NO_DEVICE] = "not on a GPU:",
                                       [HS_NO_FUSION] = "not fused",
                                       [HS_NO_VECTORS] = "not vectorised:"};
  for (int i = 0; i < stream->use_count; i++)
    write_use(out, &stream->uses[i]);
  write_features(out, stream);
  hs_phrase variants = {0};
  for (int i = 0; i < stream->variant_count; i++)
    hs_say_more(&variants, "%s%s", i ? ", " : "", stream->variants[i]);
  if (stream->variant_count)
    line(out, "  variants  %s; this report is of %s", variants.text,
         report->variant ? report->variant : HS_PLAIN_VARIANT);
  for (const hs_obstacle *at = stream->obstacles; at < stream->obstacles + stream->obstacle_count;
       at++) {
    line(out, "  %s %s (%s)",
         at->loss == HS_NO_SPLIT && stream->is_splittable ? "partly serial:" : losses[at->loss],
         at->cause, hs_line_phrase(at->line).text);
    if (at->remedy)
      line(out, "    remedy: %s", at->remedy);
  }
}

void hs_write_stream_text(FILE *out, const hs_answer *answer, int stream) {
  const hs_portrait *portrait = hs_portrait_at(answer->report, stream);
  line(out, "%s, %s", portrait->name, hs_line_phrase(portrait->line).text);
  line(out, "  %-9s %s -> %s",
       portrait->kind == HS_STREAM_FEEDBACKLOOP ? "loop" : hs_stream_kind_name(portrait->kind),
       portrait->input, portrait->output);
  hs_phrase shape = hs_filter_shape(answer, stream);
  if (portrait->kind != HS_STREAM_PIPELINE)
    line(out, "  rates     %s%s%s%s", hs_rates_phrase(portrait).text, fans_phrase(portrait).text,
         *shape.text ? "; over " : "", shape.text);
  write_traits(out, answer->report, portrait);
}

// Instances with one portrait are described once.
static void write_filters(FILE *out, const hs_answer *answer) {
  const hs_report *report = answer->report;
  for (int stream = 0; stream < report->outline->stream_count; stream++) {
    const hs_portrait *portrait = hs_portrait_at(report, stream);
    int earlier = stream - 1, count = 0;
    while (earlier >= 0 && hs_portrait_at(report, earlier) != portrait)
      earlier--;
    if (earlier >= 0 || (portrait->kind != HS_STREAM_FILTER && !portrait->variant_count))
      continue;
    for (int other = stream; other < report->outline->stream_count; other++)
      count += hs_portrait_at(report, other) == portrait;
    line(out, "%s, %s%s", portrait->name, hs_line_phrase(portrait->line).text,
         count > 1 ? hs_say(" (%d times)", count).text : "");
    write_traits(out, report, portrait);
  }
}

// ---- Segments ----

static void write_curve(FILE *out, const hs_segment_cost *cost, int device) {
  hs_phrase points = {0};
  for (int step = 0; step <= CURVE_STEPS; step++) {
    double shares[HS_MAX_DEVICES] = {1 - (double)step / CURVE_STEPS};
    shares[device] = (double)step / CURVE_STEPS;
    hs_say_more(&points, "%s%.0f%% %s", step ? ", " : "", 100 * shares[device],
                hs_time_phrase(hs_segment_seconds(cost, shares)).text);
  }
  line(out, "  on %-6s %s", hs_device_name(device), points.text);
}

static void write_flips(FILE *out, const hs_answer *answer, const hs_ladder *ladder, int part) {
  hs_phrase flips = {0};
  for (int direction = -1; direction <= 1; direction += 2) {
    const hs_answer *flip = hs_find_flip(ladder, answer, part, direction);
    if (flip)
      hs_say_more(&flips, "%s%s %s: %s", *flips.text ? "; " : "",
                  direction < 0 ? "down at" : "up at", hs_size_phrase(flip->query.scale->size).text,
                  hs_shares_phrase(hs_part_shares(flip, part)).text);
  }
  if (!*flips.text)
    flips = hs_say("nowhere from %s to %s", hs_size_phrase(ladder->answers->query.scale->size).text,
                   hs_size_phrase(ladder->answers[ladder->count - 1].query.scale->size).text);
  line(out, "  flips     %s", flips.text);
}

void hs_write_part_text(FILE *out, const hs_answer *answer, const hs_ladder *ladder, int part) {
  line(out, "Segment %d: %s", answer->numbers[part], hs_part_name(answer, part).text);
  hs_phrase time = hs_time_phrase(hs_part_seconds(answer, part));
  if (hs_part_is_serial(answer->report, part)) {
    line(out, "  runs      on %s, for %s",
         hs_part_is_fan(answer->report, part) ? "the CPU" : "one CPU thread", time.text);
    return;
  }
  const hs_segment_cost *cost = &answer->scenario.segments[part];
  bool has_kernel = !(answer->report->program->segments[part]->needs & HS_NEEDS_HOST);
  line(out, "  runs      on %s, for %s%s; %s %s", hs_shares_phrase(cost->shares).text, time.text,
       cost->launches > 1.5 ? hs_say(" in %.0f launches", cost->launches).text : "",
       has_kernel ? "decided by" : "it has", hs_part_basis(answer, part));
  if (!has_kernel || answer->query.devices == 1U << HS_HOST)
    return;
  for (unsigned left = answer->query.devices & ~1U; left; left &= left - 1)
    write_curve(out, cost, __builtin_ctz(left));
  write_flips(out, answer, ladder, part);
}

// ---- The machine ----

static void write_crossings(FILE *out, const hs_answer *answer) {
  const hs_scenario *scenario = &answer->scenario;
  if (scenario->crossing_count)
    heading(out, "Links");
  for (int i = scenario->crossing_count - 1; i >= 0; i--) {
    const hs_crossing *at = &scenario->crossings[i];
    line(out, "  %s %s: %s in %s, ring of %d; from %s to %s", at->is_up ? "up to" : "down from",
         hs_device_name(at->device), hs_bytes_phrase(at->bytes).text,
         hs_time_phrase(at->seconds).text, at->depth, hs_crossing_end(answer, at, true).text,
         hs_crossing_end(answer, at, false).text);
  }
}

static void write_devices(FILE *out, const hs_answer *answer) {
  const hs_machine *machine = hs_report_machine(answer->report);
  heading(out, "Devices");
  for (int i = 0; i < machine->count; i++) {
    const hs_load *load = &answer->scenario.loads[i];
    line(out, "  %-4s %s", hs_device_name(i), machine->devices[i].model);
    if (i != HS_HOST && answer->scenario.shares[i] == 0)
      line(out, "       %s",
           answer->query.devices >> i & 1 ? "has no share"
           : machine->devices[i].is_gpu   ? "is off"
                                          : "is used only when --devices names it");
    else
      line(out, "       %s; about %s of memory",
           i == HS_HOST
               ? hs_say("busy for %s", hs_time_phrase(answer->cpu_seconds).text).text
               : hs_say("upload %s, kernels %s, download %s", hs_time_phrase(load->up).text,
                        hs_time_phrase(load->compute).text, hs_time_phrase(load->down).text)
                     .text,
           hs_bytes_phrase(answer->scenario.memory[i]).text);
  }
}

void hs_write_machine_text(FILE *out, const hs_answer *answer, const hs_ladder *ladder) {
  write_crossings(out, answer);
  write_devices(out, answer);
  if (ladder->count > 1)
    heading(out, answer->report->has_plain_items ? "Other batches" : "Other sizes");
  for (int i = 0; i < ladder->count && ladder->count > 1; i++) {
    const hs_answer *other = &ladder->answers[i];
    line(out, "  %-10s %8s  %-7s %s", hs_size_phrase(other->query.scale->size).text,
         hs_time_phrase(other->seconds).text, hs_limit_name(other->bottleneck.limit),
         hs_shares_phrase(other->scenario.shares).text);
  }
  heading(out, "Notes");
  line(out, "  To hold a run to this choice: %s", hs_flags_phrase(answer, true).text);
  hs_phrase remarks[HS_MOST_REMARKS];
  int count = hs_find_remarks(answer, remarks);
  for (int i = 0; i < count; i++)
    line(out, "  %s", remarks[i].text);
}

void hs_write_text(FILE *out, const hs_answer *answer, const hs_ladder *ladder, double measured) {
  line(out, "Throughput: %s", hs_throughput_phrase(answer).text);
  line(out, "Bottleneck: %s", hs_bottleneck_phrase(answer).text);
  line(out, "To change:  %s", hs_advice_phrase(answer).text);
  if (measured > 0)
    line(out, "Measured:   %s", hs_measured_phrase(answer, measured).text);
  fputc('\n', out);
  line(out, "%-*s %-20s %-11s %-10s %-7s %s", NAME_COLUMNS + 2, "Graph", "rates", "output", "shape",
       "segment", "on");
  write_tree(out, answer, 0);
  fputc('\n', out);
  write_filters(out, answer);
  fputc('\n', out);
  for (int i = 0; i < answer->shown_count; i++)
    hs_write_part_text(out, answer, ladder, answer->shown[i]);
  hs_write_machine_text(out, answer, ladder);
}
