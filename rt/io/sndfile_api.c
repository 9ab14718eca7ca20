#include "rt/io/sndfile_api.h"

#include "rt/library.h"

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

void hs_sndfile_reorder(void *frames, size_t count, int channels, bool is_to_ogg) {
  enum { MOST = 8, BYTES = sizeof(float) };
  // Where Ogg has each of WAV's channels, by section 4.3.9 of the Vorbis specification.
  static const unsigned char PLACES[MOST + 1][MOST] = {
      [3] = {0, 2, 1},          [4] = {0, 1, 2, 3},          [5] = {0, 2, 1, 3, 4},
      [6] = {0, 2, 1, 5, 3, 4}, [7] = {0, 2, 1, 6, 5, 3, 4}, [8] = {0, 2, 1, 7, 5, 6, 3, 4}};
  if (channels < 3 || channels > MOST)
    return;
  const unsigned char *places = PLACES[channels];
  for (unsigned char(*frame)[BYTES] = frames; count > 0; count--, frame += channels) {
    unsigned char old[MOST][BYTES];
    memcpy(old, frame, (size_t)channels * BYTES);
    for (int i = 0; i < channels; i++)
      memcpy(frame[is_to_ogg ? places[i] : i], old[is_to_ogg ? i : places[i]], BYTES);
  }
}
