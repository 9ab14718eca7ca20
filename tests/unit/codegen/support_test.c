// The support headers of generated code, against brute force.
#include "codegen/support/span.h"
#include "codegen/support/vector.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { REACH = 25, LONGEST = 9 };

// Walks from 0 to `index`, turning at each end.
static int bounce(int index, int size) {
  int position = 0;
  int direction = 1;
  for (int step = 0; step < (index < 0 ? -index : index) && size > 1; step++) {
    if (position + direction < 0 || position + direction >= size)
      direction = -direction;
    position += direction;
  }
  return position;
}

static bool holds(const hs_footprint *footprint, int row) {
  for (int i = 0; i < footprint->count; i++)
    if (row >= footprint->ranges[i].begin && row < footprint->ranges[i].end)
      return true;
  return false;
}

static void assert_covers(hs_span span, int index) {
  assert_true(span.low <= index && index <= span.high);
}

static void check_views(int size, int low, int high) {
  hs_span span = hs_span_of(low, high);
  hs_span whole = hs_span_of(size, size);
  hs_footprint footprint = {0};
  hs_touch_wrapped(&footprint, span, size);
  bool is_reached[LONGEST] = {0};
  for (int index = low; index <= high; index++) {
    assert_int_equal(hs_mirrored(index, size), bounce(index, size));
    assert_int_equal(hs_wrapped(index, size), (index + size * REACH) % size);
    assert_covers(hs_span_mirrored(span, whole), bounce(index, size));
    assert_covers(hs_span_clamped(span, whole), index < 0 ? 0 : index >= size ? size - 1 : index);
    is_reached[(index + size * REACH) % size] = true;
  }
  for (int row = 0; row < size; row++)
    assert_int_equal(holds(&footprint, row), is_reached[row]);
}

static void spans_cover_what_views_reach(void **state) {
  (void)state;
  for (int size = 1; size <= LONGEST; size++)
    for (int low = -REACH; low <= REACH; low++)
      for (int high = low; high <= REACH; high++)
        check_views(size, low, high);
}

static void a_third_range_closes_the_smaller_gap(void **state) {
  (void)state;
  hs_footprint footprint = {0};
  hs_touch(&footprint, hs_span_of(90, 200), 100);
  hs_touch(&footprint, hs_span_of(-5, 1), 100);
  hs_touch(&footprint, hs_span_of(10, 11), 100);
  hs_rows expected[] = {{0, 12}, {90, 100}};
  assert_int_equal(footprint.count, 2);
  assert_memory_equal(footprint.ranges, expected, sizeof expected);
}

static void the_interior_is_exactly_where_subscripts_are_inside(void **state) {
  (void)state;
  for (int stride = -3; stride <= 3; stride++) {
    for (int rest = -REACH; rest <= REACH && stride != 0; rest++) {
      int first = 0;
      int last = 20;
      hs_span interior = {first, last - 1};
      hs_keep_inside(&interior, stride, hs_span_of(rest, rest + 2), 17, 0);
      hs_whole_numbers(interior, &first, &last);
      for (int x = 0; x < 20; x++)
        assert_int_equal(x >= first && x < last,
                         stride * x + rest >= 0 && stride * x + rest + 2 < 17);
    }
  }
}

static void runs_of_vectors_cover_a_row_and_no_more(void **state) {
  (void)state;
  enum { LANES = 8, WIDTH = 48 };
  for (int first = 0; first < 2 * LANES; first++) {
    for (int last = first + LANES; last <= WIDTH; last++) {
      bool is_covered[WIDTH + LANES] = {0};
      for (hs_run run = {first, first}; hs_next_run(&run, last, LANES);)
        for (long x = run.begin; x < run.end; x += LANES)
          for (int lane = 0; lane < LANES; lane++)
            is_covered[x + lane] = true;
      for (int x = 0; x < WIDTH + LANES; x++)
        assert_int_equal(is_covered[x], x >= first && x < last);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(spans_cover_what_views_reach),
      cmocka_unit_test(a_third_range_closes_the_smaller_gap),
      cmocka_unit_test(the_interior_is_exactly_where_subscripts_are_inside),
      cmocka_unit_test(runs_of_vectors_cover_a_row_and_no_more)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
