// Builds a program's kernels, and keeps the driver's binaries in the cache.
#include "rt/cache.h"
#include "rt/device/opencl_state.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char section[] = "kernels";

static const char *options_of(const hs_opencl *self) {
  static const char *const options[2][2] = {
      {"-w -cl-fp32-correctly-rounded-divide-sqrt",
       "-w -cl-fp32-correctly-rounded-divide-sqrt -DHS_GPU"},
      {"-w -cl-fast-relaxed-math", "-w -cl-fast-relaxed-math -DHS_GPU"}};
  return options[self->program->fast_math][self->info->is_gpu];
}

// Releases the program if it does not build.
static cl_program compile(const hs_opencl *self, cl_program binary, cl_int *status) {
  if (!binary)
    return NULL;
  char options[128];
  snprintf(options, sizeof options, "%s%s", options_of(self), self->info->own_option);
  *status = self->api->BuildProgram(binary, 1, &self->info->id, options, NULL, NULL);
  if (*status == CL_SUCCESS)
    return binary;
  self->api->ReleaseProgram(binary);
  return NULL;
}

static cl_program load_cached(const hs_opencl *self, const hs_hash *key) {
  size_t size;
  unsigned char *bytes = hs_cache_load(section, key, &size);
  if (!bytes)
    return NULL;
  const unsigned char *binaries[] = {bytes};
  cl_int status;
  cl_program binary = self->api->CreateProgramWithBinary(self->context, 1, &self->info->id, &size,
                                                         binaries, NULL, &status);
  binary = compile(self, binary, &status);
  free(bytes);
  return binary;
}

static void store(const hs_opencl *self, cl_program binary, const hs_hash *key) {
  size_t size = 0;
  self->api->GetProgramInfo(binary, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
  unsigned char *bytes = size ? malloc(size) : NULL;
  if (bytes && self->api->GetProgramInfo(binary, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, NULL) ==
                   CL_SUCCESS)
    hs_cache_store(section, key, bytes, size);
  free(bytes);
}

static cl_program build(const hs_opencl *self, cl_int *status) {
  const char *source = self->program->opencl_source;
  hs_hash key = {0};
  hs_hash_string(&key, source);
  hs_hash_string(&key, options_of(self));
  hs_hash_string(&key, self->info->own_option);
  hs_hash_string(&key, self->info->name);
  hs_hash_string(&key, self->info->driver);
  cl_program binary = load_cached(self, &key);
  if (binary)
    return binary;
  binary = self->api->CreateProgramWithSource(self->context, 1, &source, NULL, status);
  binary = compile(self, binary, status);
  if (binary)
    store(self, binary, &key);
  return binary;
}

// Points standard error at nothing. Returns a copy of what it was, or -1.
static int silence(void) {
  int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  int nothing = saved >= 0 ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
  if (nothing >= 0) {
    fflush(stderr);
    dup2(nothing, STDERR_FILENO);
    close(nothing);
  }
  return saved;
}

cl_program hs_opencl_build(const hs_opencl *self, bool may_silence, cl_int *status) {
  int saved = may_silence ? silence() : -1;
  cl_program binary = build(self, status);
  if (saved >= 0) {
    dup2(saved, STDERR_FILENO);
    close(saved);
  }
  return binary;
}
