// A few bytes that call for a huge item are refused before its memory is set aside.
#include "rt/io/file_source.h"

#include <png.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cmocka.h>

static const hs_item_type GREY = {HS_ITEM_ARRAY, "uchar[][]", 1, HS_UCHAR, 1, 2, NULL};
static const hs_type FIELD = {HS_TYPE_NUMBER, "a", HS_UCHAR, 1, NULL};
static const hs_type RECORD = {.kind = HS_TYPE_STRUCT, .count = 1, .parts = &FIELD};
static const hs_item_type RECORDS = {HS_ITEM_PLAIN, "Record", 1, .type = &RECORD};

typedef struct File {
  unsigned char bytes[16384];
  size_t size;
} File;

static void put(File *file, const void *bytes, size_t size) {
  memcpy(file->bytes + file->size, bytes, size);
  file->size += size;
}

// Opens the file, and reads the first item if that is plain.
static hs_error begin_reading(const File *file, const hs_item_type *item, bool is_pipe) {
  int ends[2];
  if (is_pipe)
    assert_int_equal(pipe(ends), 0);
  else
    ends[1] = dup(ends[0] = memfd_create("input", 0));
  assert_int_equal(write(ends[1], file->bytes, file->size), file->size);
  close(ends[1]);
  char path[32];
  snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
  hs_error error = {0};
  hs_file_source *source =
      hs_file_source_open(&(hs_source_request){.path = path, .item = item}, &error);
  if (source && item->kind == HS_ITEM_PLAIN)
    source->source.read_plain(source, &(char){0}, 1, &(size_t){0}, &error);
  hs_file_source_close(source);
  close(ends[0]);
  return error;
}

static void expect_refusal(const File *file, const hs_item_type *item, const char *words) {
  for (int is_pipe = 0; is_pipe < 2; is_pipe++) {
    hs_error error = begin_reading(file, item, is_pipe);
    if (!strstr(error.message, words))
      fail_msg("wanted '%s', and got '%s'", words, error.message);
  }
}

static void on_write(png_structp png, png_bytep bytes, size_t size) {
  put(png_get_io_ptr(png), bytes, size);
}

static File png_of(uint32_t width, uint32_t height) {
  File file = {0};
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, &file, on_write, NULL);
  png_set_user_limits(png, INT32_MAX, INT32_MAX);
  png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_GRAY, 0, 0, 0);
  png_write_info(png, info);
  png_write_chunk(png, (png_const_bytep) "IDAT", (png_const_bytep) "data", 4);
  png_destroy_write_struct(&png, &info);
  return file;
}

static void a_png_may_be_tall_or_wide(void **state) {
  (void)state;
  File tall = png_of(1000, 2000000), wide = png_of(2000000000, 1), small = png_of(30, 30);
  expect_refusal(&tall, &GREY, "is cut off: it ends inside frame 1");
  expect_refusal(&wide, &GREY, "is cut off: it ends inside frame 1");
  assert_int_equal(begin_reading(&small, &GREY, false).status, HS_OK);
}

enum { BASELINE = 0xc0, PROGRESSIVE = 0xc2, ARITHMETIC = 0xc9 };

// The header of a square grey picture, and `data_bytes` of its scan.
static File jpeg_of(uint8_t coding, int side, size_t data_bytes) {
  const uint8_t high = (uint8_t)(side >> 8), low = (uint8_t)side;
  const uint8_t frame[] = {0xff, coding, 0, 11, 8, high, low, high, low, 1, 1, 0x11, 0};
  const uint8_t scan[] = {0xff, 0xda, 0, 8, 1, 1, 0, 0, coding == PROGRESSIVE ? 0 : 63, 0};
  File file = {0};
  put(&file, "\xff\xd8", 2);
  put(&file, frame, sizeof frame);
  put(&file, scan, sizeof scan);
  file.size += data_bytes;
  return file;
}

static void a_jpeg_needs_a_bit_for_each_block(void **state) {
  (void)state;
  File file = jpeg_of(BASELINE, 40000, 100);
  expect_refusal(&file, &GREY, "is cut off: it ends inside frame 1");
  file = jpeg_of(PROGRESSIVE, 40000, 100);
  expect_refusal(&file, &GREY, "is cut off: it ends inside frame 1");
  file = jpeg_of(ARITHMETIC, 40000, 100);
  expect_refusal(&file, &GREY, "arithmetic-coded JPEG of 40000x40000 in so few bytes");
  file = jpeg_of(PROGRESSIVE, 640, 80 * 80 / 8);
  assert_int_equal(begin_reading(&file, &GREY, false).status, HS_OK);
  file = jpeg_of(ARITHMETIC, 640, 4);
  assert_int_equal(begin_reading(&file, &GREY, false).status, HS_OK);
}

static void a_pipe_must_show_some_of_a_huge_frame(void **state) {
  (void)state;
  static const char *const HEADERS[] = {"P5 40000 40000 255\n", "YUV4MPEG2 W30000 H30000\nFRAME\n"};
  for (int i = 0; i < 2; i++) {
    File file = {0};
    put(&file, HEADERS[i], strlen(HEADERS[i]));
    expect_refusal(&file, &GREY, "is cut off: it ends inside frame 1");
  }
}

static File npy_of(const char *dtype, const char *order, const char *shape, size_t data_bytes) {
  char text[256];
  uint16_t length = (uint16_t)snprintf(
      text, sizeof text, "{'descr': %s, 'fortran_order': %s, 'shape': %s}", dtype, order, shape);
  File file = {0};
  put(&file, "\x93NUMPY\1\0", 8);
  put(&file, &length, sizeof length);
  put(&file, text, length);
  file.size += data_bytes;
  return file;
}

static void an_npy_needs_data_for_its_dtype_and_shape(void **state) {
  (void)state;
  File file = npy_of("[('a', 'u1'), ('b', 'u1', (8000000,))]", "False", "(1,)", 9);
  expect_refusal(&file, &RECORDS, "is cut off: it ends inside item 1");
  file = npy_of("[('a', 'u1'), ('', 'V16000000', (100,))]", "False", "(1,)", 9);
  expect_refusal(&file, &RECORDS, "is cut off: it ends inside item 1");
  file = npy_of("'u1'", "True", "(40000, 40000)", 9);
  expect_refusal(&file, &GREY, "is cut off: it ends inside frame 1");
  file = npy_of("[('a', 'u1'), ('b', 'u1', (10000,))]", "False", "(1,)", 10001);
  assert_int_equal(begin_reading(&file, &RECORDS, true).status, HS_OK);
}

int main(void) {
  // What is set aside after all then fails, with another message.
  const rlim_t most_bytes = 128 << 20;
  if (setrlimit(RLIMIT_DATA, &(struct rlimit){most_bytes, most_bytes}) != 0)
    return 1;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_png_may_be_tall_or_wide),
      cmocka_unit_test(a_jpeg_needs_a_bit_for_each_block),
      cmocka_unit_test(a_pipe_must_show_some_of_a_huge_frame),
      cmocka_unit_test(an_npy_needs_data_for_its_dtype_and_shape),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
