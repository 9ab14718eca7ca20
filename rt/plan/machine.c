// A machine as far as it can be known without measuring, or as it was measured before.
#include "rt/plan/machine.h"

#include "rt/device/cores.h"
#include "rt/plan/machine_xml.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

enum { KIB = 1024, MIB = 1024 * KIB, MOST_FILE_BYTES = MIB };

// ---- Guesses ----

// The processor is asked, since /proc/cpuinfo takes milliseconds to read on a large machine.
static void name_cpu(hs_component *cpu) {
  struct utsname system;
  snprintf(cpu->model, sizeof cpu->model, "%s", uname(&system) == 0 ? system.machine : "unknown");
#ifdef __x86_64__
  unsigned words[13] = {0};
  for (unsigned i = 0; i < 12; i += 4)
    __cpuid(0x80000002 + i / 4, words[i], words[i + 1], words[i + 2], words[i + 3]);
  const char *brand = (const char *)words;
  brand += strspn(brand, " ");
  int length = (int)strlen(brand);
  while (length > 0 && brand[length - 1] == ' ')
    length--;
  if (length > 0)
    snprintf(cpu->model, sizeof cpu->model, "%.*s", length, brand);
#endif
}

static int64_t ask_system(int what, int64_t otherwise) {
  long answer = sysconf(what);
  return answer > 0 ? answer : otherwise;
}

static hs_component guess_cpu(void) {
  hs_component cpu = {.driver = "native",
                      .units = hs_core_count(),
                      .integer_rate = 4e9,
                      .float_rate = 4e9,
                      .double_rate = 4e9,
                      .slow_rate = 2.5e8,
                      .gather_rate = 1.5e9,
                      .atomic_rate = 1e9,
                      .serial_rate = 7e8,
                      .unit_memory_rate = 12e9,
                      .launch_seconds = 1e-6,
                      .round_trip_seconds = 4e-6};
  name_cpu(&cpu);
  cpu.unit_cache_bytes = ask_system(_SC_LEVEL2_CACHE_SIZE, MIB);
  cpu.shared_cache_bytes = ask_system(_SC_LEVEL3_CACHE_SIZE, cpu.unit_cache_bytes);
  cpu.memory_bytes = ask_system(_SC_PHYS_PAGES, MIB) * ask_system(_SC_PAGESIZE, 4 * KIB);
  cpu.memory_rate = cpu.unit_memory_rate + 6e9 * (cpu.units < 32 ? cpu.units - 1 : 31);
  return cpu;
}

static void guess_gpu(hs_component *device, double cycles) {
  device->unit_cache_bytes = 64 * KIB;
  device->shared_cache_bytes = 4 * MIB;
  device->integer_rate = 32 * cycles;
  device->float_rate = 64 * cycles;
  device->double_rate = 4 * cycles;
  device->slow_rate = 4 * cycles;
  device->gather_rate = 2 * cycles;
  device->atomic_rate = cycles / 4;
  device->memory_rate = 8 * cycles;
  device->unit_memory_rate = 1e8;
  device->launch_seconds = 4e-6;
  device->round_trip_seconds = 12e-6;
  device->start_seconds = 0.5;
  device->up = device->down = (hs_link){5e-6, 25e9};
  device->duplex_rate = 20e9;
}

// It runs on the CPU's own cores and memory, and its link is a copy.
static void guess_other(hs_component *device, double cycles, const hs_component *cpu) {
  device->unit_cache_bytes = cpu->unit_cache_bytes;
  device->shared_cache_bytes = cpu->shared_cache_bytes;
  device->integer_rate = device->float_rate = device->double_rate = cycles;
  device->slow_rate = cycles / 8;
  device->gather_rate = cycles / 2;
  device->atomic_rate = cycles / 40;
  device->memory_rate = cpu->memory_rate;
  device->unit_memory_rate = cpu->unit_memory_rate;
  device->launch_seconds = 10e-6;
  device->round_trip_seconds = 30e-6;
  device->start_seconds = 0.1;
  device->up = device->down = (hs_link){10e-6, 5e9};
  device->duplex_rate = 3e9;
}

void hs_machine_guess(hs_machine *machine, const hs_opencl_catalog *catalog) {
  *machine = (hs_machine){.count = 1, .devices[0] = guess_cpu()};
  for (int i = 0; catalog && i < catalog->count; i++) {
    const hs_opencl_info *info = &catalog->devices[i];
    hs_component *device = &machine->devices[machine->count++];
    memcpy(device->model, info->name, sizeof device->model);
    memcpy(device->driver, info->driver, sizeof device->driver);
    device->is_gpu = info->is_gpu;
    device->units = info->compute_units;
    device->memory_bytes = info->memory_bytes;
    double hertz = 1e6 * info->megahertz;
    device->serial_rate = hertz / 4;
    if (info->is_gpu)
      guess_gpu(device, hertz * device->units);
    else
      guess_other(device, hertz * device->units, &machine->devices[0]);
  }
}

// The driver is left out, so that updating it does not throw away all that was learned.
void hs_component_hash(const hs_component *component, hs_hash *hash) {
  int32_t numbers[] = {component->is_gpu, component->units};
  hs_hash_string(hash, component->model);
  hs_hash_bytes(hash, numbers, sizeof numbers);
}

// ---- Files ----

// Returns the file's bytes, for the caller to free, or NULL.
static char *read_text(const char *path, size_t *size, hs_error *error) {
  FILE *file = fopen(path, "rbe");
  char *text = file ? malloc(MOST_FILE_BYTES) : NULL;
  *size = text ? fread(text, 1, MOST_FILE_BYTES, file) : 0;
  bool is_read = text && !ferror(file);
  if (!is_read)
    hs_fail(error, HS_FAILED, "cannot read %s: %s", path, strerror(errno));
  else if (*size == MOST_FILE_BYTES)
    is_read = hs_fail(error, HS_FAILED, "%s is too large to be a platform file", path);
  if (file)
    fclose(file);
  if (is_read)
    return text;
  free(text);
  return NULL;
}

bool hs_machine_read(hs_machine *machine, const char *path, hs_error *error) {
  size_t size;
  char *text = read_text(path, &size, error);
  hs_error reason = {0};
  bool is_read = text && (hs_machine_parse(machine, text, size, &reason) ||
                          hs_fail(error, HS_FAILED, "%s: %s", path, reason.message));
  free(text);
  return is_read;
}

bool hs_machine_path(char path[PATH_MAX]) {
  static const char name[] = "platform.xml";
  if (!hs_cache_folder("", path, PATH_MAX - sizeof name))
    return false;
  memcpy(path + strlen(path), name, sizeof name);
  return true;
}

// Loading libxml2 takes longer than a short run, so what a text parses to is kept in the cache.
static bool parse_once(hs_machine *machine, const char *text, size_t size) {
  static const char section[] = "platforms";
  int32_t layout[] = {HS_PLATFORM_VERSION, sizeof *machine};
  hs_hash key = {0};
  hs_hash_bytes(&key, layout, sizeof layout);
  hs_hash_bytes(&key, text, size);
  size_t stored_size = 0;
  void *stored = hs_cache_load(section, &key, &stored_size);
  bool is_stored = stored && stored_size == sizeof *machine;
  if (is_stored)
    memcpy(machine, stored, sizeof *machine);
  free(stored);
  if (is_stored)
    return true;
  if (!hs_machine_parse(machine, text, size, &(hs_error){0}))
    return false;
  hs_cache_store(section, &key, machine, sizeof *machine);
  return true;
}

bool hs_machine_recall(hs_machine *machine) {
  char path[PATH_MAX];
  size_t size;
  char *text = hs_machine_path(path) ? read_text(path, &size, &(hs_error){0}) : NULL;
  hs_machine recalled;
  bool is_read = text && parse_once(&recalled, text, size);
  free(text);
  if (!is_read)
    return false;
  hs_component cpu = {.units = hs_core_count()};
  name_cpu(&cpu);
  if (recalled.devices[0].units != cpu.units || strcmp(recalled.devices[0].model, cpu.model) != 0)
    return false;
  *machine = recalled;
  return true;
}
