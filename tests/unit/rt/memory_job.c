#include "tests/unit/rt/memory_job.h"

#include <stdlib.h>
#include <string.h>

void memory_job_prepare(void) {
  setenv("POCL_DEVICES", "pthread pthread", 1);
}

static hs_outcome end_of_input(const MemoryJob *job, hs_error *error) {
  if (!job->ends_broken)
    return HS_ENDED;
  hs_fail(error, HS_FAILED, "cut off");
  return HS_BROKE;
}

static hs_outcome next_image(void *self, hs_shape *shape, hs_error *error) {
  MemoryJob *job = self;
  *shape = (hs_shape){{{job->height, job->width}}};
  return job->next_item < job->input_items ? HS_DONE : end_of_input(job, error);
}

static hs_outcome read_image(void *self, void *const *parts, hs_error *error) {
  (void)error;
  MemoryJob *job = self;
  size_t pixels = (size_t)job->height * job->width;
  memcpy(parts[0], job->input + job->next_item++ * pixels, pixels * sizeof(int32_t));
  return HS_DONE;
}

static hs_outcome read_ints(void *self, void *items, size_t limit, size_t *count, hs_error *error) {
  MemoryJob *job = self;
  size_t left = (size_t)(job->input_items - job->next_item);
  if (job->largest_read > 0 && limit > (size_t)job->largest_read)
    limit = (size_t)job->largest_read;
  if (job->awaited_output) {
    hs_mark_wait((hs_mark){&job->written, job->awaited_output[job->next_item]}, 0);
    limit = 1;
  }
  *count = left < limit ? left : limit;
  memcpy(items, job->input + job->next_item, *count * sizeof(int32_t));
  job->next_item += (int64_t)*count;
  return *count > 0 ? HS_DONE : end_of_input(job, error);
}

static void cancel(void *self) {
  (void)self;
}

static int64_t remaining(void *self) {
  const MemoryJob *job = self;
  return job->input_items - job->next_item;
}

static hs_outcome write_ints(void *self, const void *items, size_t count, hs_error *error) {
  (void)error;
  MemoryJob *job = self;
  if (job->pipe_capacity > 0 && job->output_ints >= job->pipe_capacity)
    return HS_ENDED;
  int32_t *output = realloc(job->output, (job->output_ints + count + 1) * sizeof(int32_t));
  if (!output)
    abort();
  memcpy(output + job->output_ints, items, count * sizeof(int32_t));
  job->output = output;
  job->output_ints += (int64_t)count;
  hs_timeline_advance(&job->written, job->output_ints);
  return HS_DONE;
}

static hs_outcome write_image(void *self, const hs_shape *shape, const void *const *parts,
                              hs_error *error) {
  return write_ints(self, parts[0], (size_t)shape->sizes[0][0] * shape->sizes[0][1], error);
}

static bool name_file(void *self, int index, const char *path, hs_error *error) {
  (void)error;
  MemoryJob *file = &((MemoryJob *)self)->files[index];
  snprintf(file->path, sizeof file->path, "%s", path);
  return true;
}

static bool give_rate(void *self, double *rate, hs_error *error) {
  (void)self;
  *rate = 0;
  return hs_fail(error, HS_FAILED, "no rate");
}

static bool open_files(void *self, hs_error *error) {
  (void)self;
  (void)error;
  return true;
}

static const hs_source *file_source(void *self, int index) {
  return &((MemoryJob *)self)->files[index].source;
}

static const hs_sink *file_sink(void *self, int index) {
  MemoryJob *job = self;
  return job->settings.bench ? NULL : &job->files[index].sink;
}

static void rewind_job(MemoryJob *job) {
  memory_job_free(job);
  job->next_item = job->output_ints = 0;
  job->written.done = 0;
  job->error = (hs_error){0};
  job->source = (hs_source){job, next_image, read_image, read_ints, cancel, remaining};
  job->sink = (hs_sink){job, write_image, write_ints};
}

void memory_job_free(MemoryJob *job) {
  free(job->output);
  free(job->printed);
  job->output = NULL;
  job->printed = NULL;
}

bool memory_job_run(MemoryJob *job, const hs_program *program, hs_runner *runner) {
  rewind_job(job);
  for (int i = 0; i < program->interface->file_count; i++)
    rewind_job(&job->files[i]);
  hs_files files = {job, name_file, give_rate, open_files, file_source, file_sink};
  size_t printed_size;
  bool writes = program->interface->output.kind != HS_ITEM_VOID && job->settings.bench == 0;
  hs_job run = {.settings = job->settings,
                .source = program->interface->input.kind == HS_ITEM_VOID ? NULL : &job->source,
                .sink = writes ? &job->sink : NULL,
                .files = &files,
                .print = open_memstream(&job->printed, &printed_size)};
  if (run.settings.iterations == 0)
    run.settings.iterations = -1;
  bool has_run = runner->run(runner->self, &run, &job->result, &job->error);
  fclose(run.print);
  return has_run;
}

bool memory_job_run_once(MemoryJob *job, const hs_program *program) {
  hs_runner runner;
  if (!hs_engine_create(program, &runner, &job->error))
    return false;
  bool has_run = memory_job_run(job, program, &runner);
  hs_engine_destroy(&runner);
  return has_run;
}

int32_t *memory_job_noise(int64_t count) {
  int32_t *values = calloc((size_t)count + 1, sizeof *values);
  if (!values)
    abort();
  uint32_t state = 1;
  for (int64_t i = 0; i < count; i++) {
    state = state * 1664525 + 1013904223;
    values[i] = (int32_t)(state >> 24);
  }
  return values;
}
