// Gives every parameter of `hsc --library lists.hs -o lists`.
#include "lists.h"

#include <assert.h>
#include <string.h>

int main(void) {
  static const int32_t EXPECTED[] = {30, 2, 4, 2, 60, -600, 7, 5};
  lists_options options = lists_defaults();
  options.taps = (int32_t[]){10, 20, 30};
  options.taps_length = 3;
  options.grid = (int32_t[]){1, 2, 3, 4, 5, 6};
  options.grid_height = 2;
  options.grid_width = 3;
  options.cube = (int32_t[]){1, 2, 3, 4, 5, 60};
  options.cube_sizes[0] = 2;
  options.cube_sizes[1] = 1;
  options.cube_sizes[2] = 3;
  options.colours = (int16_t[]){1, 2, 3, 4, 5, -600};
  options.colours_length = 2;
  options.spot = &(lists_Spot_item){.kind = 7, .at = {1, 0.5F}};
  lists_instance *instance = NULL;
  lists_status status = lists_create(&options, NULL, &instance);
  assert(status == LISTS_OK);
  int32_t items[8] = {0};
  status = lists_pull(instance, &(lists_output){.data = items, .count = 8});
  assert(status == LISTS_OK && memcmp(items, EXPECTED, sizeof items) == 0);
  lists_destroy(instance);
  puts("done");
  return 0;
}
