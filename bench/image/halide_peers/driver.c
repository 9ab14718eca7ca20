// Runs one workload's compiled Halide pipelines on rotating frames. bench/image/serving.py gives
// the protocol. A form is SCHEDULE/BANDS: the library PREFIX.SCHEDULE.so, with the frame cut into
// that many bands if the schedule asks.
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>

#include "hysteresis.h"

enum { MOST_ARGUMENTS = 8, HUGE_PAGE = 2 << 20, FEWEST_ROWS = 16, LINE = 4096 };

typedef struct Image {
  uint8_t *data;
  int row_bytes, height;
} Image;

typedef struct Driver {
  const char *prefix;
  Image input, output; // the input holds all the frames
  int frame_count;
  uint8_t *states[2]; // for a pipeline that has an argument `before`
  Place *stack;       // for Canny
  int (*filter)(void **);
  const struct halide_filter_metadata_t *metadata;
  int band_rows;
  int frame;
} Driver;

static _Noreturn void fail(const char *message) {
  fprintf(stderr, "%s\n", message);
  exit(1);
}

// Like hsc's frames, these are on huge pages where the system has them.
static void *allocate(size_t size) {
  size = (size / HUGE_PAGE + 1) * HUGE_PAGE;
  void *memory = aligned_alloc(HUGE_PAGE, size);
  if (!memory)
    fail("out of memory");
  madvise(memory, size, MADV_HUGEPAGE);
  return memory;
}

static size_t bytes_of(Image image) {
  return (size_t)image.row_bytes * image.height;
}

static double now(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

// The frames are the end of a .npy file.
static void load_frames(Driver *self, const char *path) {
  size_t size = bytes_of(self->input) * self->frame_count;
  self->input.data = allocate(size);
  FILE *file = fopen(path, "rb");
  if (!file || fseek(file, -(long)size, SEEK_END) || fread(self->input.data, 1, size, file) != size)
    fail("cannot read the frames");
  fclose(file);
}

static void choose(Driver *self, char *form) {
  char *slash = strchr(form, '/');
  int bands = slash ? (int)strtol(slash + 1, NULL, 10) : 1;
  char path[2 * LINE];
  snprintf(path, sizeof path, "%s.%.*s.so", self->prefix, (int)strcspn(form, "/"), form);
  void *library = dlopen(path, RTLD_NOW);
  if (!library)
    fail(dlerror());
  const struct halide_filter_metadata_t *(*describe)(void);
  *(void **)&describe = dlsym(library, "filter_metadata");
  *(void **)&self->filter = dlsym(library, "filter_argv");
  if (!describe || !self->filter || bands < 1)
    fail("not a pipeline");
  self->metadata = describe();
  int rows = (self->output.height + bands - 1) / bands;
  self->band_rows = rows > FEWEST_ROWS ? rows : FEWEST_ROWS;
}

// An image has two dimensions, or is interleaved RGB. A state has each row's three planes in turn.
static void describe_shape(halide_dimension_t *shape, int dimensions, int samples, int height,
                           bool is_state) {
  int width = samples / 3;
  shape[0] = (halide_dimension_t){0, dimensions == 2 ? samples : 3, is_state ? width : 1, 0};
  shape[1] = (halide_dimension_t){0, width, is_state ? 1 : 3, 0};
  shape[dimensions - 1] = (halide_dimension_t){0, height, samples, 0};
}

static int *scalar_named(Driver *self, const char *name) {
  return strcmp(name, "band_rows") == 0    ? &self->band_rows
         : strcmp(name, "frame") == 0      ? &self->frame
         : strcmp(name, "output_row") == 0 ? &self->output.row_bytes
                                           : &self->output.height;
}

static void filter_frame(Driver *self) {
  halide_buffer_t buffers[MOST_ARGUMENTS];
  halide_dimension_t shapes[MOST_ARGUMENTS][3];
  void *arguments[MOST_ARGUMENTS];
  for (int i = 0; i < self->metadata->num_arguments; i++) {
    const struct halide_filter_argument_t *argument = &self->metadata->arguments[i];
    if (argument->kind == halide_argument_kind_input_scalar) {
      arguments[i] = scalar_named(self, argument->name);
      continue;
    }
    bool is_output = argument->kind == halide_argument_kind_output_buffer;
    bool is_state = argument->dimensions == 3 && argument->type.bits == 16;
    Image image = is_output ? self->output : self->input;
    if (is_state)
      image.data = self->states[(self->frame + is_output) % 2];
    else if (!is_output)
      image.data += self->frame % self->frame_count * bytes_of(image);
    int samples = is_state ? image.row_bytes : image.row_bytes / (argument->type.bits / 8);
    describe_shape(shapes[i], argument->dimensions, samples, image.height, is_state);
    buffers[i] = (halide_buffer_t){.host = image.data,
                                   .type = argument->type,
                                   .dimensions = argument->dimensions,
                                   .dim = shapes[i]};
    arguments[i] = &buffers[i];
  }
  if (self->filter(arguments) != 0)
    fail("the pipeline failed");
  Image output = self->output;
  if (self->stack)
    hysteresis(
        &(Ridges){output.data, self->stack, output.row_bytes, output.height, self->band_rows});
  self->frame++;
}

static double write_frames(Driver *self, int count, const char *path) {
  FILE *file = fopen(path, "wb");
  if (!file)
    fail("cannot create the output");
  memset(self->output.data, 0x55, bytes_of(self->output)); // so no other form's result shows
  double seconds = 0;
  for (self->frame = 0; self->frame < count;) {
    double start = now(CLOCK_PROCESS_CPUTIME_ID);
    filter_frame(self);
    seconds = now(CLOCK_PROCESS_CPUTIME_ID) - start;
    fwrite(self->output.data, 1, bytes_of(self->output), file);
  }
  if (fclose(file) != 0)
    fail("cannot write the output");
  return seconds;
}

static double time_frames(Driver *self, double seconds) {
  filter_frame(self);
  int first = self->frame;
  double start = now(CLOCK_MONOTONIC);
  do
    filter_frame(self);
  while (now(CLOCK_MONOTONIC) - start < seconds);
  return (now(CLOCK_MONOTONIC) - start) / (self->frame - first);
}

static int number(const char *text) {
  return (int)strtol(text, NULL, 10);
}

int main(int argc, char **argv) {
  if (argc != 9)
    fail("usage: driver PREFIX FRAMES.npy COUNT ROW_BYTES ROWS OUTPUT_ROW_BYTES OUTPUT_ROWS "
         "plain|hysteresis");
  static Driver self;
  self = (Driver){.prefix = argv[1],
                  .frame_count = number(argv[3]),
                  .input = {NULL, number(argv[4]), number(argv[5])},
                  .output = {NULL, number(argv[6]), number(argv[7])}};
  load_frames(&self, argv[2]);
  self.output.data = allocate(bytes_of(self.output));
  for (int i = 0; i < 2; i++)
    self.states[i] = allocate(sizeof(int16_t) * bytes_of(self.output));
  if (strcmp(argv[8], "hysteresis") == 0)
    self.stack = allocate(sizeof(Place) * bytes_of(self.output));
  halide_set_num_threads(1);
  puts("ready");
  for (char line[LINE]; fflush(stdout) == 0 && fgets(line, sizeof line, stdin);) {
    char *verb = strtok(line, " ");
    char *form = strtok(NULL, " ");
    char *amount = strtok(NULL, " \n");
    char *path = strtok(NULL, "\n");
    if (!amount || (strcmp(verb, "write") == 0) != (path != NULL))
      fail("not a request");
    if (strcmp(verb, "threads") == 0) {
      halide_set_num_threads(number(amount));
      puts("0");
      continue;
    }
    choose(&self, form);
    printf("%.9f\n", path ? write_frames(&self, number(amount), path)
                          : time_frames(&self, strtod(amount, NULL)));
  }
  return 0;
}
