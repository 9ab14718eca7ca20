#include "rt/io/sndfile_api.h"

#include "rt/io/library.h"

// The library stays loaded, for the next file.
bool hs_sndfile_load(hs_sndfile_api *api, const char *name, hs_error *error) {
  void *library = dlopen("libsndfile.so.1", RTLD_LAZY | RTLD_LOCAL);
  bool is_whole = library != NULL;
#define FIND(function)                                                                             \
  is_whole = is_whole && hs_find_function(library, "sf_" #function, &api->function);
  HS_SNDFILE_FUNCTIONS(FIND)
#undef FIND
  return is_whole || hs_fail(error, HS_FAILED,
                             "%s needs libsndfile (Debian's libsndfile1), which did not load: %s",
                             name, dlerror());
}
