#include "rt/explain/json.h"

#include <math.h>
#include <string.h>

enum { SEGMENT_STEPS = 10, SPLIT_STEPS = 20, MOST_DEPTH = 8 };

typedef struct json {
  FILE *out;
  bool is_compact;
  int depth;
  bool has_items[MOST_DEPTH];
  const hs_answer *answer;
  const hs_ladder *ladder;
} json;

// ---- Syntax ----

static int plain_length(const char *text) {
  int length = 0;
  for (const char *at = text;
       *at >= ' ' && *at < 127 && *at != '"' && *at != '\\' && *at != '<' && length < 4096; at++)
    length++;
  return length;
}

void hs_write_json_string(FILE *out, const char *text) {
  fputs(text ? "\"" : "null", out);
  for (const char *at = text; at && *at;) {
    int length = plain_length(at);
    length = length ? length : hs_character_length(at);
    if (length == 0)
      fputs("\\ufffd", out);
    else if (*at == '\n')
      fputs("\\n", out);
    else if (*at == '"' || *at == '\\')
      fprintf(out, "\\%c", *at);
    else if ((unsigned char)*at < ' ' || *at == '<' || *at == 127)
      fprintf(out, "\\u%04x", *at);
    else
      fwrite(at, 1, (size_t)length, out);
    at += length ? length : 1;
  }
  fputs(text ? "\"" : "", out);
}

// The top level's keys, and the items of its lists, have a line each. `key` is NULL in a list.
static void begin_value(json *self, const char *key) {
  bool follows = self->has_items[self->depth];
  bool breaks = !self->is_compact && (self->depth == 1 || (self->depth == 2 && !key));
  if (follows)
    fputs(breaks || self->is_compact ? "," : ", ", self->out);
  if (breaks)
    fprintf(self->out, "\n%*s", self->depth, "");
  self->has_items[self->depth] = true;
  if (!key)
    return;
  fputc('"', self->out);
  fputs(key, self->out);
  fputs(self->is_compact ? "\":" : "\": ", self->out);
}

static void enter(json *self, const char *key, char bracket) {
  begin_value(self, key);
  fputc(bracket, self->out);
  self->has_items[++self->depth] = false;
}

static void leave(json *self, char bracket) {
  fputc(bracket, self->out);
  self->depth--;
}

static void string(json *self, const char *key, const char *text) {
  begin_value(self, key);
  hs_write_json_string(self->out, text);
}

static void integer(json *self, const char *key, double value) {
  begin_value(self, key);
  fprintf(self->out, "%lld", llround(value));
}

static void real(json *self, const char *key, double value) {
  begin_value(self, key);
  hs_phrase digits = hs_say("%.4g", isfinite(value) ? value : 0);
  fprintf(self->out, "%s%s", digits.text, strpbrk(digits.text, ".e") ? "" : ".0");
}

static void boolean(json *self, const char *key, bool value) {
  begin_value(self, key);
  fputs(value ? "true" : "false", self->out);
}

// ---- Streams ----

static void write_line(json *self, const char *key, hs_line line) {
  string(self, key, hs_line_phrase(line).text);
}

static void write_rate(json *self, const char *key, int rate) {
  if (rate == HS_DYNAMIC_RATE)
    string(self, key, NULL);
  else
    integer(self, key, rate);
}

static void write_accesses(json *self, const hs_portrait *filter) {
  enter(self, "accesses", '[');
  for (const hs_buffer_use *use = filter->uses; use < filter->uses + filter->use_count; use++) {
    enter(self, NULL, '{');
    string(self, "buffer", use->name);
    string(self, "mode", hs_access_name(use->access));
    string(self, "pattern", hs_pattern_name(use->pattern));
    if (use->has_halo) {
      enter(self, "halo", '[');
      integer(self, NULL, use->before);
      integer(self, NULL, use->after);
      leave(self, ']');
    } else {
      string(self, "halo", NULL);
    }
    leave(self, '}');
  }
  leave(self, ']');
}

static void write_features(json *self, const hs_portrait *filter) {
  static const char *const keys[] = {
      [HS_MIX_INTEGER] = "integer_fraction",     [HS_MIX_FLOAT] = "float_fraction",
      [HS_MIX_DOUBLE] = "double_fraction",       [HS_MIX_SLOW] = "division_fraction",
      [HS_MIX_LOADS] = "load_fraction",          [HS_MIX_STORES] = "store_fraction",
      [HS_MIX_SCATTERED] = "scattered_fraction", [HS_MIX_ATOMIC] = "atomic_fraction",
      [HS_MIX_BRANCHES] = "branch_fraction"};
  const float *mix = filter->mix.shares;
  enter(self, "features", '{');
  for (int kind = 0; kind <= HS_MIX_BRANCHES; kind++)
    real(self, keys[kind], mix[kind]);
  real(self, "divergent_branch_fraction", mix[HS_MIX_DIVERGENT] / mix[HS_MIX_BRANCHES]);
  leave(self, '}');
  enter(self, "divergent_branches", '[');
  for (int i = 0; i < filter->divergent_count; i++)
    write_line(self, NULL, filter->divergent[i]);
  leave(self, ']');
}

static void write_obstacles(json *self, const hs_portrait *filter) {
  static const char *const losses[] = {[HS_NO_SPLIT] = "split",
                                       [HS_NO_DEVICE] = "gpu",
                                       [HS_NO_FUSION] = "fuse",
                                       [HS_NO_VECTORS] = "vectorise"};
  enter(self, "obstacles", '[');
  for (const hs_obstacle *at = filter->obstacles; at < filter->obstacles + filter->obstacle_count;
       at++) {
    enter(self, NULL, '{');
    string(self, "to", losses[at->loss]);
    string(self, "cause", at->cause);
    write_line(self, "source", at->line);
    string(self, "remedy", at->remedy);
    leave(self, '}');
  }
  leave(self, ']');
}

static void write_filter(json *self, const hs_stream_outline *stream) {
  const hs_portrait *filter = stream->portrait;
  const hs_obstacle *serial = filter->is_splittable ? NULL : hs_find_obstacle(filter, HS_NO_SPLIT);
  boolean(self, "splittable", filter->is_splittable);
  string(self, "reason", serial ? serial->cause : "");
  write_rate(self, "peek", filter->peek);
  write_rate(self, "pop", filter->pop);
  write_rate(self, "push", filter->push);
  integer(self, "steady_firings", (double)stream->steady_firings);
  integer(self, "vector_width", filter->lanes);
  write_accesses(self, filter);
  write_features(self, filter);
  write_obstacles(self, filter);
}

static void write_placing(json *self, int stream) {
  string(self, "shape", hs_filter_shape(self->answer, stream).text);
  enter(self, "segments", '[');
  for (int at = 0, part; (part = hs_filter_next_part(self->answer, stream, &at)) >= 0;)
    integer(self, NULL, self->answer->numbers[part]);
  leave(self, ']');
}

static void write_streams(json *self, bool are_filters) {
  const hs_outline *outline = self->answer->report->outline;
  enter(self, are_filters ? "filters" : "composites", '[');
  for (int i = 0; i < outline->stream_count; i++) {
    const hs_portrait *portrait = outline->streams[i].portrait;
    if ((portrait->kind == HS_STREAM_FILTER) != are_filters)
      continue;
    enter(self, NULL, '{');
    string(self, "name", portrait->name);
    write_line(self, "source", portrait->line);
    string(self, "file", portrait->line.file);
    integer(self, "id", i);
    integer(self, "parent", outline->streams[i].parent);
    string(self, "input", portrait->input);
    string(self, "output", portrait->output);
    if (are_filters) {
      write_filter(self, &outline->streams[i]);
      write_placing(self, i);
    } else {
      string(self, "kind", hs_stream_kind_name(portrait->kind));
      string(self, "split", portrait->split);
      string(self, "join", portrait->join);
    }
    enter(self, "variants", '[');
    for (int variant = 0; variant < portrait->variant_count; variant++)
      string(self, NULL, portrait->variants[variant]);
    leave(self, ']');
    leave(self, '}');
  }
  leave(self, ']');
}

// ---- Segments ----

static void write_shares(json *self, const double *shares) {
  int percentages[HS_MAX_DEVICES];
  hs_round_shares(shares, percentages);
  enter(self, "shares", '{');
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    if (percentages[i] > 0)
      integer(self, hs_device_name(i), percentages[i]);
  leave(self, '}');
}

static void write_choice(json *self, int part) {
  const hs_answer *answer = self->answer;
  bool can_move = !hs_part_is_serial(answer->report, part) &&
                  !(answer->report->program->segments[part]->needs & HS_NEEDS_HOST);
  enter(self, "curves", '{');
  for (unsigned left = can_move ? answer->query.devices & ~1U : 0; left; left &= left - 1) {
    enter(self, hs_device_name(__builtin_ctz(left)), '[');
    for (int step = 0; step <= SEGMENT_STEPS; step++) {
      double shares[HS_MAX_DEVICES] = {1 - (double)step / SEGMENT_STEPS};
      shares[__builtin_ctz(left)] = (double)step / SEGMENT_STEPS;
      real(self, NULL, hs_segment_seconds(&answer->scenario.segments[part], shares));
    }
    leave(self, ']');
  }
  leave(self, '}');
  enter(self, "flips", '[');
  for (int direction = -1; direction <= 1; direction += 2) {
    const hs_answer *flip = hs_find_flip(self->ladder, answer, part, direction);
    if (!flip)
      continue;
    enter(self, NULL, '{');
    string(self, "size", hs_size_phrase(flip->query.scale->size).text);
    write_shares(self, hs_part_shares(flip, part));
    leave(self, '}');
  }
  leave(self, ']');
}

static void write_segments(json *self) {
  const hs_answer *answer = self->answer;
  enter(self, "segments", '[');
  for (int i = 0; i < answer->shown_count; i++) {
    int part = answer->shown[i];
    bool is_serial = hs_part_is_serial(answer->report, part);
    enter(self, NULL, '{');
    if (!self->is_compact) {
      enter(self, "filters", '[');
      for (int at = 0, stream; (stream = hs_part_next_filter(answer, part, &at)) >= 0;)
        string(self, NULL, hs_portrait_at(answer->report, stream)->name);
      leave(self, ']');
    }
    write_shares(self, hs_part_shares(answer, part));
    string(self, "decided_by", hs_part_basis(answer, part));
    real(self, "predicted_seconds", hs_part_seconds(answer, part));
    integer(self, "number", i + 1);
    integer(self, "part", part);
    string(self, "name", hs_part_name(answer, part).text);
    boolean(self, "serial", is_serial && !hs_part_is_fan(answer->report, part));
    real(self, "launches", is_serial ? 0 : answer->scenario.segments[part].launches);
    write_choice(self, part);
    leave(self, '}');
  }
  leave(self, ']');
}

// ---- The machine ----

static void write_edges(json *self) {
  const hs_scenario *scenario = &self->answer->scenario;
  enter(self, "edges", '[');
  for (int i = scenario->crossing_count - 1; i >= 0; i--) {
    const hs_crossing *at = &scenario->crossings[i];
    enter(self, NULL, '{');
    string(self, "device", hs_device_name(at->device));
    string(self, "direction", at->is_up ? "up" : "down");
    string(self, "from", hs_crossing_end(self->answer, at, true).text);
    string(self, "to", hs_crossing_end(self->answer, at, false).text);
    integer(self, "bytes", at->bytes);
    real(self, "seconds", at->seconds);
    integer(self, "ring_depth", at->depth);
    leave(self, '}');
  }
  leave(self, ']');
}

static void write_load(json *self, const hs_answer *answer, int device) {
  const hs_load *load = &answer->scenario.loads[device];
  real(self, "upload_seconds", load->up);
  real(self, "compute_seconds", device == HS_HOST ? answer->cpu_seconds : load->compute);
  real(self, "download_seconds", load->down);
  real(self, "command_seconds", load->commands);
}

static void write_devices(json *self) {
  const hs_answer *answer = self->answer;
  const hs_machine *machine = hs_report_machine(answer->report);
  enter(self, "devices", '[');
  for (int i = 0; i < machine->count; i++) {
    enter(self, NULL, '{');
    string(self, "name", hs_device_name(i));
    string(self, "model", machine->devices[i].model);
    boolean(self, "allowed", answer->query.devices >> i & 1);
    write_load(self, answer, i);
    integer(self, "memory_bytes", answer->scenario.memory[i]);
    leave(self, '}');
  }
  leave(self, ']');
}

// The whole program's time against the share of the first device beside the CPU.
static bool write_splits(json *self) {
  const hs_answer *answer = self->answer;
  int device = hs_query_partner(answer->query);
  bool is_well = true;
  enter(self, "splits", '[');
  for (int step = 0; step <= SPLIT_STEPS && device != HS_HOST && is_well; step++) {
    hs_answer other;
    is_well =
        hs_answer_find(&other, answer->report,
                       hs_query_with_share(answer->query, device, (double)step / SPLIT_STEPS));
    enter(self, NULL, '{');
    write_shares(self, other.query.weights);
    real(self, "predicted_seconds", other.seconds);
    string(self, "bottleneck", hs_limit_name(other.bottleneck.limit));
    real(self, "cpu_seconds", other.cpu_seconds);
    write_load(self, &other, device);
    leave(self, '}');
    hs_answer_release(&other);
  }
  leave(self, ']');
  return is_well;
}

static void write_outcome(json *self, const hs_answer *answer) {
  const hs_scale *scale = answer->query.scale;
  string(self, "size", hs_size_phrase(scale->size).text);
  integer(self, "batch_items", (double)scale->survey.lap_items);
  real(self, "predicted_seconds", answer->seconds);
  real(self, "items_per_second", (double)scale->survey.lap_items / answer->seconds);
  string(self, "bottleneck", hs_limit_name(answer->bottleneck.limit));
  write_shares(self, answer->scenario.shares);
}

static void write_verdict(json *self) {
  const hs_answer *answer = self->answer;
  enter(self, "summary", '[');
  string(self, NULL, hs_throughput_phrase(answer).text);
  string(self, NULL, hs_bottleneck_phrase(answer).text);
  string(self, NULL, hs_advice_phrase(answer).text);
  leave(self, ']');
  write_outcome(self, answer);
  string(self, "flags", hs_flags_phrase(answer, true).text);
  hs_phrase remarks[HS_MOST_REMARKS];
  int count = hs_find_remarks(answer, remarks);
  enter(self, "notes", '[');
  for (int i = 0; i < count; i++)
    string(self, NULL, remarks[i].text);
  leave(self, ']');
}

static bool write_plan(json *self) {
  write_segments(self);
  write_edges(self);
  write_devices(self);
  return write_splits(self);
}

void hs_write_placings_json(FILE *out, const hs_answer *answer) {
  json self = {.out = out, .is_compact = true, .answer = answer};
  enter(&self, NULL, '[');
  for (int i = 0; i < answer->report->outline->stream_count; i++) {
    enter(&self, NULL, '{');
    write_placing(&self, i);
    leave(&self, '}');
  }
  leave(&self, ']');
}

bool hs_write_case_json(FILE *out, const hs_answer *answer, const hs_ladder *ladder) {
  json self = {.out = out, .is_compact = true, .answer = answer, .ladder = ladder};
  enter(&self, NULL, '{');
  write_verdict(&self);
  bool is_written = write_plan(&self);
  leave(&self, '}');
  return is_written;
}

bool hs_write_json(FILE *out, const hs_answer *answer, const hs_ladder *ladder, double measured) {
  json self = {.out = out, .answer = answer, .ladder = ladder};
  const hs_scale *scale = answer->query.scale;
  enter(&self, NULL, '{');
  string(&self, "program", answer->report->program->interface->name);
  string(&self, "variant", answer->report->variant);
  write_verdict(&self);
  if (measured > 0)
    real(&self, "measured_seconds", measured);
  if (scale->input) {
    real(&self, "read_seconds", scale->reading);
    real(&self, "write_seconds", scale->writing);
  }
  write_streams(&self, true);
  write_streams(&self, false);
  bool is_written = write_plan(&self);
  enter(&self, "sizes", '[');
  for (int i = 0; i < ladder->count; i++) {
    enter(&self, NULL, '{');
    write_outcome(&self, &ladder->answers[i]);
    leave(&self, '}');
  }
  leave(&self, ']');
  fputs("\n}\n", out);
  return is_written;
}
