#include "tune/platform.h"

#include "rt/plan/machine_xml.h"
#include "tune/status.h"

#include <errno.h>
#include <string.h>

// ---- The table ----

typedef enum Unit { BYTES, BYTES_A_SECOND, A_SECOND, SECONDS } Unit;

typedef struct Row {
  const char *label;
  size_t offset;
  Unit unit;
  bool is_of_link;
} Row;

#define AT(member) offsetof(hs_component, member)

static const Row ROWS[] = {{"Cache of a core", AT(unit_cache_bytes), BYTES, false},
                           {"Shared cache", AT(shared_cache_bytes), BYTES, false},
                           {"Memory", AT(memory_bytes), BYTES, false},
                           {"Memory traffic", AT(memory_rate), BYTES_A_SECOND, false},
                           {"  of one thread", AT(unit_memory_rate), BYTES_A_SECOND, false},
                           {"Integer operations*", AT(integer_rate), A_SECOND, false},
                           {"Float operations*", AT(float_rate), A_SECOND, false},
                           {"Double operations*", AT(double_rate), A_SECOND, false},
                           {"Divisions*", AT(slow_rate), A_SECOND, false},
                           {"Scattered loads*", AT(gather_rate), A_SECOND, false},
                           {"Scattered additions*", AT(atomic_rate), A_SECOND, false},
                           {"Dependent operations", AT(serial_rate), A_SECOND, false},
                           {"Launch", AT(launch_seconds), SECONDS, false},
                           {"Launch and wait", AT(round_trip_seconds), SECONDS, false},
                           {"Start", AT(start_seconds), SECONDS, false},
                           {"Upload", AT(up.bytes_per_second), BYTES_A_SECOND, true},
                           {"  latency", AT(up.latency), SECONDS, true},
                           {"Download", AT(down.bytes_per_second), BYTES_A_SECOND, true},
                           {"  latency", AT(down.latency), SECONDS, true},
                           {"Each way at once", AT(duplex_rate), BYTES_A_SECOND, true}};

enum { LABEL_WIDTH = 21, NUMBER_WIDTH = 8, UNIT_WIDTH = 4, MULTIPLES = 5 };

static const struct {
  double least, step;
  const char *names[MULTIPLES];
} UNITS[] = {[BYTES] = {1, 1024, {"B", "KiB", "MiB", "GiB", "TiB"}},
             [BYTES_A_SECOND] = {1, 1000, {"B/s", "kB/s", "MB/s", "GB/s", "TB/s"}},
             [A_SECOND] = {1, 1000, {"/s", "k/s", "M/s", "G/s", "T/s"}},
             [SECONDS] = {1e-9, 1000, {"ns", "us", "ms", "s"}}};

static void print_cell(FILE *stream, const Row *row, const hs_component *device, bool is_last) {
  const void *place = (const char *)device + row->offset;
  double value = row->unit == BYTES ? (double)*(const int64_t *)place : *(const double *)place;
  value /= UNITS[row->unit].least;
  const char *const *names = UNITS[row->unit].names;
  int multiple = 0;
  for (; value >= 999.5 && multiple + 1 < MULTIPLES && names[multiple + 1]; multiple++)
    value /= UNITS[row->unit].step;
  fprintf(stream, "%*.3g %-*s", NUMBER_WIDTH, value, is_last ? 0 : UNIT_WIDTH, names[multiple]);
}

static void print_row(FILE *stream, const Row *row, const hs_machine *machine) {
  fprintf(stream, "%-*s", LABEL_WIDTH + (row->is_of_link ? NUMBER_WIDTH + 1 + UNIT_WIDTH : 0),
          row->label);
  for (int i = row->is_of_link; i < machine->count; i++)
    print_cell(stream, row, &machine->devices[i], i == machine->count - 1);
  fputc('\n', stream);
}

void platform_print(FILE *stream, const hs_machine *machine) {
  for (int i = 0; i < machine->count; i++) {
    const hs_component *device = &machine->devices[i];
    const char *plural = device->units == 1 ? "" : "s";
    fprintf(stream, "%-5s%s: ", hs_device_name(i), device->model);
    if (i == 0)
      fprintf(stream, "%d core%s\n", device->units, plural);
    else
      fprintf(stream, "%s, %d unit%s, driver %s\n", device->is_gpu ? "GPU" : "not a GPU",
              device->units, plural, device->driver);
  }
  fprintf(stream, "\n%-*s", LABEL_WIDTH, machine->is_measured ? "Measured" : "Guessed");
  for (int i = 0; i < machine->count; i++)
    fprintf(stream, "%*s", NUMBER_WIDTH + (i > 0 ? 1 + UNIT_WIDTH : 0), hs_device_name(i));
  fputc('\n', stream);
  for (size_t i = 0; i < sizeof ROWS / sizeof *ROWS; i++)
    if (!ROWS[i].is_of_link || machine->count > 1)
      print_row(stream, &ROWS[i], machine);
  fputs("\n* For cpu, one thread's instructions, each of which may fill a vector.\n", stream);
  if (machine->count > 1)
    fputs("  For the others, scalar operations on the whole device.\n", stream);
}

// ---- The file ----

static bool write_file(const hs_machine *machine, const char *path) {
  xmlDoc *document = xmlNewDoc(BAD_CAST "1.0");
  xmlNode *root = document ? hs_machine_to_xml(machine) : NULL;
  xmlChar *text = NULL;
  int size = 0;
  if (root) {
    xmlDocSetRootElement(document, root);
    xmlDocDumpFormatMemoryEnc(document, &text, &size, "UTF-8", true);
  }
  errno = ENOMEM;
  bool is_written = text && hs_write_atomically(path, text, size);
  xmlFree(text);
  xmlFreeDoc(document);
  return is_written;
}

void platform_save(const hs_machine *machine) {
  char path[PATH_MAX];
  if (!hs_machine_path(path))
    status_warn("the rates are not saved, since there is no cache folder; set XDG_CACHE_HOME");
  else if (!write_file(machine, path))
    status_warn("cannot write %s: %s", path, strerror(errno));
  else
    status_say("Saved the rates in %s.", path);
}
