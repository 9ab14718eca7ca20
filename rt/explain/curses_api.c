#include "rt/explain/curses_api.h"

#include "rt/library.h"

bool hs_curses_load(hs_curses_api *api) {
  void *library = dlopen("libncursesw.so.6", RTLD_LAZY | RTLD_LOCAL);
  bool is_whole = library != NULL;
#define FIND(function) is_whole = is_whole && hs_find_function(library, #function, &api->function);
  HS_CURSES_FUNCTIONS(FIND)
#undef FIND
  return is_whole;
}
