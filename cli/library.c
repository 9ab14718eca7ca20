#include "cli/library.h"

bool library_check_output(const char *output, hs_error *error) {
  (void)output;
  return hs_fail(error, HS_MISUSED, "--library is not supported yet");
}

bool library_build(Arena *arena, const Request *request, const Toolchain *toolchain,
                   Alternatives alternatives, hs_error *error) {
  (void)arena, (void)toolchain, (void)alternatives;
  return library_check_output(request->output, error);
}
