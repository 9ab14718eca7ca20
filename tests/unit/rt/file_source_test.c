// Sources on pipes and files: partial items, cancelling, estimates, and input cut off anywhere.
#include "rt/io/file_source.h"
#include "rt/io/formats.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmocka.h>

static const hs_item_type TRIPLES = {HS_ITEM_PLAIN, "uchar3", 3, HS_UCHAR, 3, 0, NULL};
static const hs_item_type GREY = {HS_ITEM_ARRAY, "uchar[][]", 1, HS_UCHAR, 1, 2, NULL};
static const hs_item_type YUV = {HS_ITEM_YUV, "yuv", 1, HS_UCHAR, 1, 2, NULL};

static hs_file_source *open_descriptor(int descriptor, const hs_item_type *item, hs_error *error) {
  char path[32];
  snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
  hs_file_source *file =
      hs_file_source_open(&(hs_source_request){.path = path, .item = item}, error);
  close(descriptor);
  return file;
}

static void put(int descriptor, const char *text, size_t length) {
  assert_int_equal(write(descriptor, text, length), length);
}

static hs_file_source *open_file(const char *text, size_t length, const hs_item_type *item,
                                 hs_error *error) {
  int descriptor = memfd_create("input", 0);
  put(descriptor, text, length);
  return open_descriptor(descriptor, item, error);
}

static hs_file_source *open_pipe(const char *text, const hs_item_type *item, int *writer) {
  int ends[2];
  assert_int_equal(pipe(ends), 0);
  *writer = ends[1];
  put(*writer, text, strlen(text));
  return open_descriptor(ends[0], item, &(hs_error){0});
}

static void expect_plain(hs_file_source *file, size_t limit, const char *expected) {
  static char items[3 * 4096];
  size_t count = 0;
  assert_int_equal(file->source.read_plain(file, items, limit, &count, &(hs_error){0}), HS_DONE);
  assert_int_equal(3 * count, strlen(expected));
  assert_memory_equal(items, expected, 3 * count);
}

static void plain_items_come_whole_and_without_waiting(void **state) {
  (void)state;
  int writer = -1;
  hs_file_source *file = open_pipe("abcdefg", &TRIPLES, &writer);
  assert_int_equal(file->source.remaining(file), -1);
  expect_plain(file, 1, "abc");
  expect_plain(file, 4096, "def");
  put(writer, "hi", 2);
  expect_plain(file, 4096, "ghi");
  put(writer, "jklmn", 5);
  expect_plain(file, 4096, "jkl");
  close(writer);
  char item[3];
  size_t count = 1;
  hs_error error = {0};
  assert_int_equal(file->source.read_plain(file, item, 1, &count, &error), HS_BROKE);
  assert_int_equal(count, 0);
  assert_non_null(strstr(error.message, "inside item 5"));
  hs_file_source_close(file);
}

static void *cancel_soon(void *file) {
  usleep(10000);
  ((hs_file_source *)file)->source.cancel(file);
  return NULL;
}

static void cancelling_ends_a_waiting_read(void **state) {
  (void)state;
  int writer = -1;
  hs_file_source *file = open_pipe("P5 2 2 255\nab", &GREY, &writer);
  pthread_t thread;
  assert_int_equal(pthread_create(&thread, NULL, cancel_soon, file), 0);
  char pixels[4];
  hs_error error = {0};
  assert_int_equal(file->source.read(file, (void *[]){pixels}, &error), HS_ENDED);
  assert_int_equal(file->source.next(file, &(hs_shape){0}, &error), HS_ENDED);
  assert_int_equal(error.status, HS_OK);
  pthread_join(thread, NULL);
  close(writer);
  hs_file_source_close(file);
}

// Returns how the input ended, and counts its whole frames.
static hs_outcome read_all(const char *text, size_t length, const hs_item_type *item, int *frames) {
  hs_error error = {0};
  hs_file_source *file = open_file(text, length, item, &error);
  hs_outcome outcome = file ? HS_DONE : HS_BROKE;
  for (*frames = 0; outcome == HS_DONE; *frames += outcome == HS_DONE) {
    char planes[3][16];
    outcome = file->source.next(file, &(hs_shape){0}, &error);
    if (outcome == HS_DONE)
      outcome = file->source.read(file, (void *[]){planes[0], planes[1], planes[2]}, &error);
  }
  assert_int_equal(error.status == HS_FAILED, outcome == HS_BROKE);
  hs_file_source_close(file);
  return outcome;
}

static void check_every_cut(const char *text, size_t header, size_t frame) {
  for (size_t length = 1; length <= strlen(text); length++) {
    for (int is_yuv = 0; is_yuv < 2; is_yuv++) {
      int frames = -1;
      hs_outcome outcome = read_all(text, length, is_yuv ? &YUV : &GREY, &frames);
      bool is_whole = length >= header && (length - header) % frame == 0;
      assert_int_equal(outcome, is_whole ? HS_ENDED : HS_BROKE);
      assert_int_equal(frames, length < header ? 0 : (length - header) / frame);
    }
  }
}

static void a_cut_anywhere_is_noticed(void **state) {
  (void)state;
  check_every_cut("YUV4MPEG2 W3 H1\nFRAME\nyyyuuvvFRAME\nyyyuuvv", 16, 13);
  check_every_cut("P6 2 1 255\nrgbrgbP6 1 1 999\nRrGgBb", 0, 17);
}

static void a_file_knows_what_remains(void **state) {
  (void)state;
  hs_file_source *file = open_file("abcdefghijkl", 12, &TRIPLES, &(hs_error){0});
  expect_plain(file, 1, "abc");
  assert_int_equal(file->source.remaining(file), 3);
  hs_file_source_close(file);
}

static void rates_stay_in_lowest_terms(void **state) {
  (void)state;
  hs_ratio rate = hs_ratio_scale((hs_ratio){30000, 1001}, 7, 30);
  assert_true(rate.numerator == 1000 && rate.denominator == 143);
  rate = hs_ratio_scale((hs_ratio){INT32_MAX, INT32_MAX - 1}, INT64_MAX, INT64_MAX / 3);
  assert_in_range(rate.numerator, 1, INT32_MAX);
  assert_float_equal((double)rate.numerator / (double)rate.denominator, 3, 1e-6);
  assert_int_equal(hs_ratio_scale((hs_ratio){25, 1}, 1, 0).numerator, 0);
}

static void names_imply_formats(void **state) {
  (void)state;
  assert_ptr_equal(hs_format_of_path("a.b/My%20dog.PnG"), &hs_format_png);
  assert_null(hs_format_of_path("a.png/b"));
  assert_null(hs_format_of_path(".png"));
  assert_ptr_equal(hs_format_of_path("f%04d.png"), &hs_format_png);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(plain_items_come_whole_and_without_waiting),
      cmocka_unit_test(cancelling_ends_a_waiting_read),
      cmocka_unit_test(a_cut_anywhere_is_noticed),
      cmocka_unit_test(a_file_knows_what_remains),
      cmocka_unit_test(rates_stay_in_lowest_terms),
      cmocka_unit_test(names_imply_formats),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
