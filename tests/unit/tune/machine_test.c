// platform.xml gives back what was written, and refuses what is wrong.
#include "rt/plan/machine_xml.h"
#include "tune/platform.h"

#include <ftw.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static const char example[] = "tests/tune/platform.xml";

static hs_machine read_example(void) {
  hs_machine machine;
  assert_true(hs_machine_read(&machine, example, &(hs_error){0}));
  return machine;
}

static void each_value_lands_in_its_field(void **state) {
  (void)state;
  static const hs_component gpu = {.model = "Kettle",
                                   .driver = "1.2",
                                   .is_gpu = true,
                                   .units = 40,
                                   .unit_cache_bytes = 49152,
                                   .shared_cache_bytes = 4194304,
                                   .memory_bytes = 8589934592,
                                   .integer_rate = 2e12,
                                   .float_rate = 4e12,
                                   .double_rate = 1e11,
                                   .slow_rate = 2e11,
                                   .gather_rate = 1.5e11,
                                   .atomic_rate = 2.5e10,
                                   .serial_rate = 4e8,
                                   .memory_rate = 3e11,
                                   .unit_memory_rate = 1e8,
                                   .launch_seconds = 3e-6,
                                   .round_trip_seconds = 9e-6,
                                   .start_seconds = 0.75,
                                   .up = {4e-6, 1.2e10},
                                   .down = {5e-6, 1.3e10},
                                   .duplex_rate = 1e10};
  hs_machine machine = read_example();
  assert_int_equal(machine.count, 2);
  assert_false(machine.is_measured);
  assert_string_equal(machine.devices[0].model, "Tea & <Cake>");
  assert_memory_equal(&machine.devices[1], &gpu, sizeof gpu);
}

static void what_is_written_reads_back_exactly(void **state) {
  (void)state;
  hs_machine machine = read_example(), again;
  machine.is_measured = true;
  machine.devices[1].float_rate = 1e13 / 3;
  for (; machine.count < HS_MAX_DEVICES; machine.count++) {
    machine.devices[machine.count] = machine.devices[1];
    machine.devices[machine.count].up.latency = 1e-6 / machine.count;
  }
  xmlNode *element = hs_machine_to_xml(&machine);
  assert_true(hs_machine_from_xml(&again, element, &(hs_error){0}));
  xmlFreeNode(element);
  assert_true(again.is_measured);
  assert_int_equal(again.count, HS_MAX_DEVICES);
  assert_memory_equal(again.devices, machine.devices, sizeof machine.devices);
}

static void assert_refused(const char *before, const char *after, const char *message) {
  char text[4096] = {0}, changed[4096];
  FILE *file = fopen(example, "r");
  assert_true(file && fread(text, 1, sizeof text - 1, file) > 0 && fclose(file) == 0);
  const char *place = strstr(text, before);
  assert_non_null(place);
  int size = snprintf(changed, sizeof changed, "%.*s%s%s", (int)(place - text), text, after,
                      place ? place + strlen(before) : "");
  hs_machine machine = {.count = -1};
  hs_error error = {0};
  assert_false(hs_machine_parse(&machine, changed, size, &error));
  assert_int_equal(machine.count, -1);
  if (!strstr(error.message, message))
    fail_msg("'%s' lacks '%s'", error.message, message);
}

static void faults_are_named(void **state) {
  (void)state;
  assert_refused("version=\"1\"", "version=\"2\"", "line 3: the platform has version '2'");
  assert_refused("guessed", "true", "rates of <platform> must be measured or guessed");
  assert_refused("count=\"6\"", "count=\"2.5\"", "line 5: count of <cores> must be a whole number");
  assert_refused("count=\"6\"", "count=\"0\"", "not '0'");
  assert_refused("7e9", "nan", "line 8: integer of <operations-per-second> must be a rate");
  assert_refused("7e9", "inf", "not 'inf'");
  assert_refused("7e9", "7e9 ops", "not '7e9 ops'");
  assert_refused("0.75", "-1", "start of <seconds> must be a time");
  assert_refused("start=\"0.75\"", "", "start of <seconds> must be a time");
  assert_refused("<duplex", "<other", "line 22: <link> lacks <duplex>");
  assert_refused("to=\"cl0\"", "to=\"cl1\"", "lacks a <link> from cpu to cl0");
  assert_refused("name=\"cl0\"", "name=\"cl1\"", "name of <component> must be cl0, not 'cl1'");
  assert_refused("kind=\"cpu\"", "kind=\"gpu\"", "kind of <component> must be cpu, not 'gpu'");
  assert_refused("</platform>", "", "not well-formed XML");
  assert_refused("<platform", "<!DOCTYPE platform [<!ENTITY six \"6\">]><platform", "DOCTYPE");
}

static void a_hash_ignores_rates(void **state) {
  (void)state;
  hs_component devices[4] = {read_example().devices[1]};
  devices[1] = devices[2] = devices[3] = devices[0];
  devices[1].float_rate *= 2;
  devices[2].units++;
  devices[3].model[0] = 'M';
  hs_hash hashes[4] = {0};
  for (int i = 0; i < 4; i++)
    hs_component_hash(&devices[i], &hashes[i]);
  assert_memory_equal(&hashes[0], &hashes[1], sizeof *hashes);
  assert_memory_not_equal(&hashes[0], &hashes[2], sizeof *hashes);
  assert_memory_not_equal(&hashes[0], &hashes[3], sizeof *hashes);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status;
  (void)kind;
  (void)walk;
  return remove(path);
}

static void only_a_whole_file_of_this_machine_is_recalled(void **state) {
  (void)state;
  char root[] = "/tmp/hsc-machine-XXXXXX", path[PATH_MAX];
  assert_non_null(mkdtemp(root));
  setenv("XDG_CACHE_HOME", root, 1);
  hs_opencl_catalog catalog = {
      .count = 2,
      .devices = {{.name = "A", .is_gpu = true, .compute_units = 8, .megahertz = 900},
                  {.name = "B", .compute_units = 2, .megahertz = 2000}}};
  hs_machine machine, recalled;
  hs_machine_guess(&machine, &catalog);
  assert_false(hs_machine_recall(&recalled));
  for (int i = 0; i < 4; i++) { // a new text is parsed, and the same text again is not
    machine.devices[1].start_seconds = i < 2 ? 1 : 2;
    platform_save(&machine);
    assert_true(hs_machine_recall(&recalled));
    assert_int_equal(recalled.count, 3);
    assert_true(recalled.devices[1].start_seconds == machine.devices[1].start_seconds);
  }
  assert_true(hs_machine_path(path));
  assert_int_equal(truncate(path, 900), 0);
  assert_false(hs_machine_recall(&recalled));
  machine.devices[0].units++;
  platform_save(&machine);
  assert_false(hs_machine_recall(&recalled));
  machine.devices[0].units--;
  machine.devices[0].model[0] = '?';
  platform_save(&machine);
  assert_false(hs_machine_recall(&recalled));
  assert_int_equal(nftw(root, remove_entry, 4, FTW_DEPTH | FTW_PHYS), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_value_lands_in_its_field),
      cmocka_unit_test(what_is_written_reads_back_exactly), cmocka_unit_test(faults_are_named),
      cmocka_unit_test(a_hash_ignores_rates),
      cmocka_unit_test(only_a_whole_file_of_this_machine_is_recalled)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
