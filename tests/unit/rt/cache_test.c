// The cache gives back exactly what was stored, or nothing.
#include "rt/cache.h"

#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static hs_hash key_of(const char *first, const char *second) {
  hs_hash key = {0};
  hs_hash_string(&key, first);
  hs_hash_string(&key, second);
  return key;
}

static void a_damaged_entry_is_a_missing_one(void **state) {
  (void)state;
  char root[] = "/tmp/hsc-cache-XXXXXX";
  assert_non_null(mkdtemp(root));
  setenv("XDG_CACHE_HOME", root, 1);
  hs_hash key = key_of("ab", "c");
  hs_hash other = key_of("a", "bc");
  size_t size = 0;
  assert_true(hs_cache_store("test", &key, "a kernel's binary", 17));
  assert_null(hs_cache_load("test", &other, &size));
  char *bytes = hs_cache_load("test", &key, &size);
  assert_int_equal(size, 17);
  assert_memory_equal(bytes, "a kernel's binary", 17);
  free(bytes);

  char name[HS_HASH_TEXT_SIZE];
  char path[PATH_MAX];
  hs_hash_text(&key, name);
  snprintf(path, sizeof path, "%s/hsc/test/%s", root, name);
  for (int length = 32; length >= 0; length -= 8) {
    assert_int_equal(truncate(path, length), 0);
    assert_null(hs_cache_load("test", &key, &size));
  }
  // Removing each folder also shows that no temporary file was left.
  while (strlen(path) >= strlen(root)) {
    assert_int_equal(remove(path), 0);
    *strrchr(path, '/') = '\0';
  }
}

static void a_folder_that_cannot_be_made_stores_nothing(void **state) {
  (void)state;
  setenv("XDG_CACHE_HOME", "/dev/null", 1);
  hs_hash key = key_of("a", "b");
  size_t size;
  assert_false(hs_cache_store("test", &key, "x", 1));
  assert_null(hs_cache_load("test", &key, &size));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_damaged_entry_is_a_missing_one),
                                     cmocka_unit_test(a_folder_that_cannot_be_made_stores_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
