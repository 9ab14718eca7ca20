// A history estimates well, stays bounded, and survives concurrent, killed and damaged writers.
#include "rt/plan/history.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

static const hs_hash PROGRAM = {1, 2};

static int make_cache(void **state) {
  char *root = strdup("/tmp/hsc-history-XXXXXX");
  *state = root;
  return !root || !mkdtemp(root) || setenv("XDG_CACHE_HOME", root, 1);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

static int remove_cache(void **state) {
  int failure = nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  free(*state);
  return failure;
}

static int open_folder(void) {
  char path[PATH_MAX];
  assert_true(hs_cache_folder("history", path, sizeof path));
  return open(path, O_RDONLY | O_DIRECTORY);
}

static int count_files(void) {
  DIR *listing = fdopendir(open_folder());
  int count = 0;
  for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
    count += entry->d_name[0] != '.';
  closedir(listing);
  return count;
}

static void run_once(const hs_hash *program, uint64_t subject, double size, double seconds) {
  hs_history *history = hs_history_open(program);
  hs_history_record(history, subject, size, seconds);
  hs_history_close(history);
}

static hs_recollection recall(const hs_hash *program, uint64_t subject, double size) {
  hs_history *history = hs_history_open(program);
  hs_recollection recollection = hs_history_recall(history, subject, size);
  hs_history_close(history);
  return recollection;
}

static void assert_recalls(uint64_t subject, double size, double seconds) {
  assert_float_equal(recall(&PROGRAM, subject, size).seconds / seconds, 1, 1e-5);
}

static void disturbed_runs_are_ignored_and_a_lasting_change_is_followed(void **state) {
  (void)state;
  assert_int_equal(recall(&PROGRAM, 7, 1000).runs, 0);
  const double times[] = {2, 90, 2, 50, 2};
  for (int i = 0; i < 5; i++) {
    run_once(&PROGRAM, 7, 1000, times[i]);
    assert_recalls(7, 1000, 2);
  }
  for (int i = 0; i < 3; i++)
    run_once(&PROGRAM, 7, 1000, 4);
  assert_recalls(7, 1000, 4);
  assert_int_equal(recall(&PROGRAM, 7, 1000).runs, 8);
  assert_float_equal(recall(&PROGRAM, 7, 250).distance, 4, 1e-6);
  assert_int_equal(recall(&PROGRAM, 8, 1000).runs, 0);
  assert_int_equal(recall(&(hs_hash){3, 4}, 7, 1000).runs, 0);
}

static void other_sizes_follow_the_curve(void **state) {
  (void)state;
  enum { ONE_SIZE, POWER, FIXED_COST, SHRINKING };
  run_once(&PROGRAM, ONE_SIZE, 100, 3);
  for (int size = 100; size <= 10000; size *= 10) {
    run_once(&PROGRAM, POWER, size, pow(size, 1.5));
    run_once(&PROGRAM, FIXED_COST, size, 500 + size);
    run_once(&PROGRAM, SHRINKING, size, 10 - log10(size));
  }
  assert_recalls(ONE_SIZE, 400, 12);
  for (int size = 4; size < 200000; size *= 7)
    assert_recalls(POWER, size, pow(size, 1.5));
  assert_recalls(FIXED_COST, 10, 510);
  assert_recalls(FIXED_COST, 1e6, 1e6 + 500);
  assert_recalls(SHRINKING, 1, 8);
  assert_true(recall(&PROGRAM, SHRINKING, 1e6).seconds > 60);
}

static void nonsense_and_a_missing_cache_do_no_harm(void **state) {
  (void)state;
  const double values[] = {0, -1, NAN, INFINITY};
  for (int i = 0; i < 4; i++) {
    run_once(&PROGRAM, 1, values[i], 1);
    run_once(&PROGRAM, 1, 1, values[i]);
  }
  assert_int_equal(count_files(), 0);
  hs_history_record(NULL, 1, 1, 1);
  assert_int_equal(hs_history_recall(NULL, 1, 1).runs, 0);
  hs_history_close(NULL);
  setenv("XDG_CACHE_HOME", "/dev/null", 1);
  hs_history *history = hs_history_open(&PROGRAM);
  hs_history_record(history, 1, 1, 1);
  assert_int_equal(hs_history_recall(history, 1, 1).runs, 1);
  hs_history_close(history);
}

static void a_file_with_any_byte_changed_is_empty(void **state) {
  (void)state;
  char name[HS_HASH_TEXT_SIZE];
  hs_hash_text(&PROGRAM, name);
  int folder = open_folder();
  run_once(&PROGRAM, 1, 1, 1);
  for (int at = 0; at < 96; at++) {
    assert_int_equal(recall(&PROGRAM, 1, 1).runs, 1);
    int file = openat(folder, name, O_RDWR);
    unsigned char byte = 0;
    assert_int_equal(pread(file, &byte, 1, at), 1);
    byte ^= 0x10;
    assert_int_equal(pwrite(file, &byte, 1, at), 1);
    close(file);
    assert_int_equal(recall(&PROGRAM, 1, 1).runs, 0);
    run_once(&PROGRAM, 1, 1, 1);
  }
  close(folder);
}

static void the_stalest_records_and_programs_make_room(void **state) {
  (void)state;
  for (uint64_t subject = 1; subject <= HS_HISTORY_MOST_RECORDS + 10; subject++) {
    hs_history *history = hs_history_open(&PROGRAM);
    hs_history_record(history, 0, 1, 1);
    hs_history_record(history, subject, 1, 1);
    hs_history_close(history);
  }
  assert_int_equal(recall(&PROGRAM, 0, 1).runs, HS_HISTORY_MOST_RECORDS + 10);
  assert_int_equal(recall(&PROGRAM, 11, 1).runs, 0);
  assert_int_equal(recall(&PROGRAM, 12, 1).runs, 1);

  char name[HS_HASH_TEXT_SIZE];
  hs_hash_text(&PROGRAM, name);
  int folder = open_folder();
  assert_int_equal(utimensat(folder, name, (struct timespec[2]){{0}}, 0), 0);
  close(folder);
  for (uint64_t program = 0; program < HS_HISTORY_MOST_PROGRAMS + 10; program++) {
    run_once(&(hs_hash){program, 9}, 1, 1, 1);
    assert_int_equal(recall(&(hs_hash){program, 9}, 1, 1).runs, 1);
  }
  assert_in_range(count_files(), HS_HISTORY_MOST_PROGRAMS / 2, HS_HISTORY_MOST_PROGRAMS);
  assert_int_equal(recall(&PROGRAM, 0, 1).runs, 0);
}

static void overlapping_runs_merge_and_a_held_lock_is_given_up(void **state) {
  (void)state;
  run_once(&PROGRAM, 1, 1, 1);
  hs_history *first = hs_history_open(&PROGRAM), *second = hs_history_open(&PROGRAM);
  hs_history_record(first, 1, 1, 1);
  hs_history_record(second, 1, 1, 1);
  hs_history_record(first, 2, 1, 5);
  hs_history_close(first);
  hs_history_close(second);
  assert_int_equal(recall(&PROGRAM, 1, 1).runs, 3);
  assert_recalls(2, 1, 5);
  int folder = open_folder();
  assert_int_equal(flock(folder, LOCK_EX), 0);
  run_once(&PROGRAM, 1, 1, 1);
  assert_int_equal(recall(&PROGRAM, 1, 1).runs, 3);
  close(folder);
}

static void killed_writers_leave_it_whole(void **state) {
  (void)state;
  enum { WRITERS = 3, ROUNDS = 20 };
  run_once(&PROGRAM, 1, 1, 1);
  int runs = 1;
  for (int round = 0; round < ROUNDS; round++) {
    pid_t writers[WRITERS];
    for (int i = 0; i < WRITERS; i++) {
      writers[i] = fork();
      assert_true(writers[i] >= 0);
      if (writers[i] == 0) {
        for (int run = 0; run < 10000; run++)
          run_once(&PROGRAM, 1, 1, 1);
        _exit(0);
      }
    }
    usleep(2000 + 137 * (unsigned)round);
    int meanwhile = recall(&PROGRAM, 1, 1).runs;
    for (int i = 0; i < WRITERS; i++) {
      kill(writers[i], SIGKILL);
      waitpid(writers[i], NULL, 0);
    }
    assert_true(meanwhile >= runs);
    runs = recall(&PROGRAM, 1, 1).runs;
    assert_true(runs >= meanwhile);
    assert_in_range(count_files(), 1, 2);
  }
  run_once(&PROGRAM, 1, 1, 1);
  assert_int_equal(recall(&PROGRAM, 1, 1).runs, runs + 1);
  assert_int_equal(count_files(), 1);
}

#define IN_A_NEW_CACHE(test) cmocka_unit_test_setup_teardown(test, make_cache, remove_cache)

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_A_NEW_CACHE(disturbed_runs_are_ignored_and_a_lasting_change_is_followed),
      IN_A_NEW_CACHE(other_sizes_follow_the_curve),
      IN_A_NEW_CACHE(nonsense_and_a_missing_cache_do_no_harm),
      IN_A_NEW_CACHE(a_file_with_any_byte_changed_is_empty),
      IN_A_NEW_CACHE(the_stalest_records_and_programs_make_room),
      IN_A_NEW_CACHE(overlapping_runs_merge_and_a_held_lock_is_given_up),
      IN_A_NEW_CACHE(killed_writers_leave_it_whole),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
