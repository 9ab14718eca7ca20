#include "rt/explain/answer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 8 };

static const double least_fan_part = 0.02; // of a lap, for a splitter or joiner to be shown
static const double on_host[HS_MAX_DEVICES] = {1};

static const hs_actor *actor_of(const hs_report *report, int part) {
  return &report->program->actors[part - report->program->segment_count];
}

// ---- Parts and their filters ----

const hs_obstacle *hs_find_obstacle(const hs_portrait *filter, hs_loss loss) {
  for (int i = 0; i < filter->obstacle_count; i++)
    if (filter->obstacles[i].loss == loss)
      return &filter->obstacles[i];
  return NULL;
}

static bool has_serial_work(const hs_answer *answer, int stream) {
  const hs_stream_outline *filter = &answer->report->outline->streams[stream];
  if (hs_find_obstacle(filter->portrait, HS_NO_SPLIT))
    return true;
  for (int i = 0; i < filter->seat_count; i++)
    if (answer->scenario.segments[filter->seats[i].segment].launches > 0)
      return false;
  return true;
}

int hs_part_next_filter(const hs_answer *answer, int part, int *at) {
  const hs_report *report = answer->report;
  while (report->first_members[part] + *at < report->first_members[part + 1]) {
    int stream = report->members[report->first_members[part] + (*at)++];
    if (!hs_part_is_serial(report, part) || has_serial_work(answer, stream))
      return stream;
  }
  return -1;
}

int hs_filter_next_part(const hs_answer *answer, int stream, int *at) {
  const hs_stream_outline *filter = &answer->report->outline->streams[stream];
  while (*at < filter->seat_count) {
    const hs_seat *seat = &filter->seats[(*at)++];
    if (answer->scenario.segments[seat->segment].launches > 0 &&
        hs_first_seat_in(filter, seat->segment) == seat)
      return seat->segment;
  }
  bool is_serial = (*at)++ == filter->seat_count && filter->portrait->kind == HS_STREAM_FILTER &&
                   has_serial_work(answer, stream);
  return is_serial ? answer->report->program->segment_count + filter->actor : -1;
}

int hs_heaviest_filter(const hs_answer *answer, int part) {
  int heaviest = -1;
  for (int at = 0, stream; (stream = hs_part_next_filter(answer, part, &at)) >= 0;)
    if (heaviest < 0 || hs_portrait_at(answer->report, stream)->operations >
                            hs_portrait_at(answer->report, heaviest)->operations)
      heaviest = stream;
  return heaviest;
}

int hs_longest_part(const hs_answer *answer, int stream) {
  int longest = -1;
  for (int at = 0, part; (part = hs_filter_next_part(answer, stream, &at)) >= 0;)
    if (longest < 0 || hs_part_seconds(answer, part) > hs_part_seconds(answer, longest))
      longest = part;
  return longest;
}

hs_phrase hs_part_name(const hs_answer *answer, int part) {
  const hs_report *report = answer->report;
  const char *names[MOST_NAMES];
  int count = 0;
  hs_phrase phrase = {0};
  for (int at = 0, stream; (stream = hs_part_next_filter(answer, part, &at)) >= 0;) {
    const char *name = hs_portrait_at(report, hs_own_stream(report, stream))->name;
    int known = 0;
    while (known < count && strcmp(names[known], name) != 0)
      known++;
    if (known == MOST_NAMES)
      return hs_say("%s + ...", phrase.text);
    if (known == count)
      hs_say_more(&phrase, "%s%s", count ? " + " : "", name);
    names[known] = name;
    count += known == count;
  }
  if (count > 0)
    return phrase;
  if (!hs_part_is_serial(report, part))
    return hs_say("%s", report->program->segments[part]->name);
  const hs_actor *actor = actor_of(report, part);
  return hs_say("the %s of %s", actor->kind == HS_JOIN ? "joiner" : "splitter", actor->name);
}

const double *hs_part_shares(const hs_answer *answer, int part) {
  return hs_part_is_serial(answer->report, part) ? on_host : answer->scenario.segments[part].shares;
}

double hs_part_seconds(const hs_answer *answer, int part) {
  if (hs_part_is_serial(answer->report, part))
    return answer->query.scale->survey.actor_seconds[part - answer->report->program->segment_count];
  const hs_segment_cost *cost = &answer->scenario.segments[part];
  return hs_segment_seconds(cost, cost->shares);
}

const char *hs_part_basis(const hs_answer *answer, int part) {
  const hs_report *report = answer->report;
  if (hs_part_is_serial(report, part))
    return hs_part_is_fan(report, part) ? "no kernel" : "serial code";
  if (report->program->segments[part]->needs & HS_NEEDS_HOST)
    return "no kernel";
  return answer->query.is_forced ? "--split" : hs_basis_name(answer->scenario.decision.basis);
}

hs_phrase hs_filter_shape(const hs_answer *answer, int stream) {
  const hs_stream_outline *filter = &answer->report->outline->streams[stream];
  const hs_survey *survey = &answer->query.scale->survey;
  const hs_sighting *found = NULL;
  for (int i = filter->seat_count - 1; i >= 0 && !found; i--) {
    const hs_seat *seat = &filter->seats[i];
    const hs_sighting *at = survey->sightings, *end = at + survey->sighting_count;
    for (int left = seat->ordinal + 1; at < end && left > 0; at++) {
      if (at->actor == filter->actor && at->segment == seat->segment && at->stage == seat->stage) {
        found = at;
        left--;
      }
    }
  }
  if (!found)
    return (hs_phrase){0};
  return found->columns > 1 ? hs_say("%ldx%ld", (long)found->columns, (long)found->rows)
                            : hs_say("%ld", (long)found->rows);
}

hs_phrase hs_crossing_end(const hs_answer *answer, const hs_crossing *crossing, bool is_source) {
  int part = is_source ? crossing->writer : crossing->reader;
  return part < 0 ? hs_say("the host") : hs_part_name(answer, part);
}

// ---- The lap ----

static bool keeps_state(const hs_answer *answer, int part) {
  for (int at = 0, stream; (stream = hs_part_next_filter(answer, part, &at)) >= 0;)
    if (hs_portrait_at(answer->report, stream)->has_state)
      return true;
  return false;
}

static bool is_timed_serial(const hs_answer *answer, int part) {
  return hs_part_is_fan(answer->report, part) || hs_part_next_filter(answer, part, &(int){0}) >= 0;
}

static void consider(hs_bottleneck *worst, hs_bottleneck other) {
  if (other.seconds > worst->seconds)
    *worst = other;
}

// Serial code on plain items has a worker each. That on whole items takes several at once, unless
// it has state. The rest shares the host's thread.
static hs_bottleneck weigh_serial_code(hs_answer *answer) {
  const hs_report *report = answer->report;
  hs_bottleneck worst = {HS_BY_SERIAL, .part = -1}, longest_on_host = worst;
  double on_host_thread = 0;
  for (int part = report->program->segment_count; part < report->part_count; part++) {
    const hs_work *work = &actor_of(report, part)->work;
    double seconds = is_timed_serial(answer, part) ? hs_part_seconds(answer, part) : 0;
    answer->serial_seconds += seconds;
    bool is_fan = hs_part_is_fan(report, part);
    if (is_fan || (work->may_overlap && !keeps_state(answer, part)))
      seconds /= (double)hs_smaller(answer->scenario.threads, HS_CPU_DEPTH);
    bool has_worker = is_fan || work->serial || work->may_overlap;
    on_host_thread += has_worker ? 0 : seconds;
    consider(has_worker ? &worst : &longest_on_host,
             (hs_bottleneck){HS_BY_SERIAL, HS_HOST, part, seconds});
  }
  longest_on_host.seconds = on_host_thread;
  consider(&worst, longest_on_host);
  return worst;
}

static int costliest_on(const hs_answer *answer, int device) {
  hs_bottleneck worst = {.part = -1};
  for (int part = 0; part < answer->report->program->segment_count; part++) {
    const hs_segment_cost *cost = &answer->scenario.segments[part];
    consider(&worst,
             (hs_bottleneck){.part = part,
                             .seconds = cost->shares[device] * cost->whole[device].compute});
  }
  return worst.part;
}

static void find_bottleneck(hs_answer *answer) {
  const hs_scenario *scenario = &answer->scenario;
  const hs_scale *scale = answer->query.scale;
  hs_bottleneck serial = weigh_serial_code(answer);
  double beside = answer->serial_seconds / scenario->threads;
  double on_cpu = answer->cpu_seconds = scenario->loads[HS_HOST].compute + beside;
  answer->computing_seconds = fmax(scenario->seconds + scenario->shares[HS_HOST] * beside,
                                   fmax(serial.seconds, fmax(beside, 1e-9)));
  hs_bottleneck *worst = &answer->bottleneck;
  *worst = (hs_bottleneck){HS_BY_CPU, HS_HOST, costliest_on(answer, HS_HOST), on_cpu};
  if (beside > on_cpu / 2)
    *worst = (hs_bottleneck){HS_BY_SERIAL, HS_HOST, serial.part, on_cpu};
  // Shares make the CPU finish with the others, so it is blamed only where it is clearly last.
  const double lead = 1.1;
  for (int i = HS_HOST + 1; i < HS_MAX_DEVICES; i++) {
    const hs_load *load = &scenario->loads[i];
    hs_bottleneck own = {HS_BY_KERNEL, i, costliest_on(answer, i), load->compute};
    consider(&own, (hs_bottleneck){HS_BY_LINK, i, -1, fmax(load->up, load->down)});
    consider(&own, (hs_bottleneck){HS_BY_LINK, i, -1, load->commands});
    if (own.seconds * (worst->device == HS_HOST ? lead : 1) > worst->seconds)
      *worst = own;
  }
  consider(worst, serial);
  if (worst->part >= 0 && hs_part_is_fan(answer->report, worst->part))
    worst->limit = HS_BY_CPU;
  double files = fmax(scale->reading, scale->writing);
  if (files > answer->computing_seconds)
    *worst = (hs_bottleneck){HS_BY_FILES, HS_HOST, -1, files};
  answer->seconds = fmax(answer->computing_seconds, files);
}

static void show(hs_answer *answer, int part) {
  if (answer->numbers[part])
    return;
  answer->shown[answer->shown_count++] = part;
  answer->numbers[part] = answer->shown_count;
}

static void number_parts(hs_answer *answer) {
  const hs_report *report = answer->report;
  for (int stream = 0; stream < report->outline->stream_count; stream++)
    for (int at = 0, part; (part = hs_filter_next_part(answer, stream, &at)) >= 0;)
      show(answer, part);
  for (int part = 0; part < report->part_count; part++) {
    bool is_serial = hs_part_is_serial(report, part);
    if (is_serial ? is_timed_serial(answer, part) &&
                        (hs_part_seconds(answer, part) > least_fan_part * answer->seconds ||
                         part == answer->bottleneck.part)
                  : answer->scenario.segments[part].launches > 0)
      show(answer, part);
  }
}

static hs_decision decision_for(hs_query query) {
  const hs_survey *survey = &query.scale->survey;
  if (query.is_forced)
    return hs_decide_by_force(query.weights);
  for (int i = 0; i < survey->decision_count; i++)
    if (survey->decisions[i].devices == query.devices)
      return survey->decisions[i];
  return hs_decide(&survey->premise, query.devices);
}

bool hs_answer_find(hs_answer *answer, const hs_report *report, hs_query query) {
  *answer = (hs_answer){.report = report,
                        .query = query,
                        .shown = calloc((size_t)report->part_count + 1, sizeof(int)),
                        .numbers = calloc((size_t)report->part_count + 1, sizeof(int))};
  hs_decision decision = decision_for(query);
  // A device that is on has a time, even with no share.
  decision.devices |= query.devices;
  if (!answer->shown || !answer->numbers ||
      !hs_scenario_find(&answer->scenario, &query.scale->survey.premise, &decision))
    return false;
  find_bottleneck(answer);
  number_parts(answer);
  return true;
}

void hs_answer_release(hs_answer *answer) {
  hs_scenario_release(&answer->scenario);
  free(answer->shown);
  free(answer->numbers);
  *answer = (hs_answer){0};
}

hs_query hs_query_with_share(hs_query query, int device, double share) {
  memset(query.weights, 0, sizeof query.weights);
  query.is_forced = true;
  query.weights[device] = share;
  query.weights[HS_HOST] += 1 - share;
  query.devices |= 1U << HS_HOST | 1U << device;
  return query;
}

int hs_query_partner(hs_query query) {
  return query.devices > 1 ? 1 + __builtin_ctz(query.devices >> 1) : HS_HOST;
}

// ---- Other sizes ----

hs_ladder *hs_ladder_create(const hs_report *report, hs_query query) {
  hs_ladder *ladder = calloc(1, sizeof *ladder);
  query.is_forced = false;
  while (ladder && ladder->count < report->scale_count) {
    query.scale = report->scales[ladder->count];
    if (!hs_answer_find(&ladder->answers[ladder->count++], report, query)) {
      hs_ladder_destroy(ladder);
      return NULL;
    }
  }
  return ladder;
}

void hs_ladder_destroy(hs_ladder *ladder) {
  for (int i = 0; ladder && i < ladder->count; i++)
    hs_answer_release(&ladder->answers[i]);
  free(ladder);
}

static unsigned devices_of(const hs_answer *answer, int part) {
  unsigned devices = 0;
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    devices |= (unsigned)(hs_part_shares(answer, part)[i] > 0) << i;
  return devices;
}

const hs_answer *hs_find_flip(const hs_ladder *ladder, const hs_answer *answer, int part,
                              int direction) {
  int here = hs_scale_index(answer->report, answer->query.scale);
  for (int i = here + direction; i >= 0 && i < ladder->count; i += direction)
    if (devices_of(&ladder->answers[i], part) != devices_of(&ladder->answers[here], part))
      return &ladder->answers[i];
  return NULL;
}
