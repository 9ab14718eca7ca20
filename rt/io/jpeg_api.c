#include "rt/io/jpeg_api.h"

#include "rt/library.h"

#include <jerror.h>

static void on_error(j_common_ptr codec) {
  hs_jpeg_api *api = (hs_jpeg_api *)codec->err;
  codec->err->format_message(codec, api->message);
  longjmp(api->escape, 1);
}

// After these warnings libjpeg would make pixels up. The others are about harmless oddities.
static void on_message(j_common_ptr codec, int level) {
  int code = codec->err->msg_code;
  bool is_grave = code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC;
#if JPEG_LIB_VERSION >= 70 || defined(D_ARITH_CODING_SUPPORTED)
  is_grave |= code == JWRN_ARITH_BAD_CODE;
#endif
  if (level < 0 && is_grave)
    on_error(codec);
}

// Structures differ between versions, so it must be the header's own. The library stays loaded.
bool hs_jpeg_load(hs_jpeg_api *api, const char *name, hs_error *error) {
  char file[32];
  snprintf(file, sizeof file, "libjpeg.so.%d",
           JPEG_LIB_VERSION < 70 ? JPEG_LIB_VERSION : JPEG_LIB_VERSION / 10);
  void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
  bool is_whole = library != NULL;
#define FIND(function)                                                                             \
  is_whole = is_whole && hs_find_function(library, "jpeg_" #function, &api->function);
  HS_JPEG_FUNCTIONS(FIND)
#undef FIND
  if (!is_whole)
    return hs_fail(error, HS_FAILED, "%s needs libjpeg-turbo, which did not load: %s", name,
                   dlerror());
  api->std_error(&api->errors);
  api->errors.error_exit = on_error;
  api->errors.emit_message = on_message;
  return true;
}
