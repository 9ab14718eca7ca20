// The memory in which an item waits to be converted or skipped.
#include "rt/io/layout.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

// As a .npy file of shape (0, 3) gives. A null part would mean that it is not wanted.
static void an_empty_item_has_an_address(void **state) {
  (void)state;
  hs_layout layout = {.width = 3, .height = 0, .layers = 1, .scalar = HS_UCHAR, .lanes = 1};
  hs_staging staging = {0};
  void *parts[HS_MAX_PLANES] = {0};
  assert_true(hs_staging_prepare(&staging, &layout, parts, &(hs_error){0}));
  assert_non_null(parts[0]);
  free(staging.memory);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(an_empty_item_has_an_address)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
