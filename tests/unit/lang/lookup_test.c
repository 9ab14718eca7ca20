#include "lang/base/lookup.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { COUNT = 5000 };

static void names_are_found_by_their_text_and_addresses_by_themselves(void **state) {
  (void)state;
  Arena *arena = arena_create();
  Lookup names = {0}, addresses = {0};
  static int values[COUNT];
  assert_null(lookup_name(&names, "v0"));
  for (int i = 0; i < COUNT; i++) {
    lookup_set_name(arena, &names, arena_format(arena, "v%d", i / 2), &values[i]);
    lookup_set_address(arena, &addresses, &values[i], &values[COUNT - 1 - i]);
  }
  for (int i = 0; i < COUNT; i++) {
    const int *latest = i < COUNT / 2 ? &values[2 * i + 1] : NULL;
    assert_ptr_equal(lookup_name(&names, arena_format(arena, "v%d", i)), latest);
    assert_ptr_equal(lookup_address(&addresses, &values[i]), &values[COUNT - 1 - i]);
  }
  assert_null(lookup_address(&addresses, &names));
  arena_destroy(arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(names_are_found_by_their_text_and_addresses_by_themselves)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
