#include "rt/device/monitor.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void hs_monitor_create(hs_monitor *monitor, const hs_site *sites) {
  *monitor = (hs_monitor){.sites = sites, .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP};
  hs_monitor_reset(monitor);
}

void hs_monitor_destroy(hs_monitor *monitor) {
  pthread_mutex_destroy(&monitor->lock);
}

void hs_monitor_reset(hs_monitor *monitor) {
  monitor->failed_launch = HS_NO_FAILURE;
  monitor->error.status = HS_OK;
}

static void record(hs_monitor *monitor, int64_t launch, int64_t row, const hs_error *error) {
  pthread_mutex_lock(&monitor->lock);
  if (launch < monitor->failed_launch ||
      (launch == monitor->failed_launch && row < monitor->failed_row)) {
    monitor->error = *error;
    monitor->failed_row = row;
    monitor->failed_launch = launch;
  }
  pthread_mutex_unlock(&monitor->lock);
}

void hs_monitor_fault(hs_monitor *monitor, int64_t launch, int64_t row, int site) {
  const hs_site *where = &monitor->sites[site - 1];
  hs_error error = {0};
  hs_fail(&error, HS_FAILED, "%s", where->message);
  if (where->file)
    snprintf(error.place, sizeof error.place, "%s:%d:%d", where->file, where->line, where->column);
  record(monitor, launch, row, &error);
}

void hs_monitor_fail(hs_monitor *monitor, int64_t launch, const hs_error *error) {
  record(monitor, launch, 0, error);
}

// Events are written in large batches, because formatting one takes longer than some bands do.
enum { MOST_HELD_EVENTS = 128 * 1024 };

bool hs_trace_open(hs_monitor *monitor, FILE *stream) {
  monitor->events = stream ? malloc(MOST_HELD_EVENTS * sizeof *monitor->events) : NULL;
  if (!monitor->events)
    return !stream;
  monitor->trace = stream;
  monitor->trace_start = hs_now();
  memset(monitor->is_track_named, 0, sizeof monitor->is_track_named);
  fputs("{\"traceEvents\":[\n"
        "{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":\"hsc\"}}",
        stream);
  return true;
}

static void name_track(FILE *stream, const hs_trace_event *event) {
  fprintf(stream, ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%d,\"name\":\"thread_name\",", event->track);
  if (event->track >= HS_TRACK_WORKERS)
    fprintf(stream, "\"args\":{\"name\":\"cpu %d\"}}", event->track - HS_TRACK_WORKERS);
  else if (event->track >= HS_TRACK_DEVICES)
    fprintf(stream, "\"args\":{\"name\":\"%s %s\"}}", event->device, event->category);
  else
    fprintf(stream, "\"args\":{\"name\":\"%s\"}}", event->category);
}

static void write_escaped(FILE *stream, const char *text) {
  for (; *text; text++) {
    if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
      fprintf(stream, "\\u%04x", (unsigned)*text);
    else
      putc_unlocked(*text, stream);
  }
}

static void write_event(hs_monitor *monitor, const hs_trace_event *event) {
  FILE *stream = monitor->trace;
  if (!monitor->is_track_named[event->track])
    name_track(stream, event);
  monitor->is_track_named[event->track] = true;
  int64_t start = hs_larger(event->begin - monitor->trace_start, 0);
  int64_t duration = hs_larger(event->end - event->begin, 0);
  fputs(",\n{\"name\":\"", stream);
  write_escaped(stream, event->name);
  fprintf(stream,
          "\",\"cat\":\"%s\",\"ph\":\"X\",\"pid\":1,\"tid\":%d,\"ts\":%" PRId64 ".%03d,"
          "\"dur\":%" PRId64 ".%03d,"
          "\"args\":{\"device\":\"%s\",\"%s\":%" PRId64 ",\"bytes\":%" PRId64 "}}",
          event->category, event->track, start / 1000, (int)(start % 1000), duration / 1000,
          (int)(duration % 1000), event->device,
          event->track < HS_TRACK_DEVICES ? "item" : "launch", event->launch, event->bytes);
}

static void write_held_events(hs_monitor *monitor) {
  for (int i = 0; i < monitor->event_count; i++)
    write_event(monitor, &monitor->events[i]);
  monitor->event_count = 0;
}

void hs_trace_add(hs_monitor *monitor, const hs_trace_event *event) {
  if (!monitor->trace)
    return;
  pthread_mutex_lock(&monitor->lock);
  monitor->events[monitor->event_count++] = *event;
  if (monitor->event_count == MOST_HELD_EVENTS)
    write_held_events(monitor);
  pthread_mutex_unlock(&monitor->lock);
}

void hs_trace_close(hs_monitor *monitor) {
  if (!monitor->trace)
    return;
  write_held_events(monitor);
  fputs("\n]}\n", monitor->trace);
  free(monitor->events);
  monitor->trace = NULL;
}
