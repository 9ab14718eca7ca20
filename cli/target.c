#include "cli/target.h"

#include "rt/app/suggest.h"

#include <string.h>

static const Target TARGETS[] = {
#if defined(__x86_64__)
    {"native", "-march=native", 0, true},         {"portable", "-march=x86-64", 16, false},
    {"x86-64", "-march=x86-64", 16, false},       {"x86-64-v2", "-march=x86-64-v2", 16, false},
    {"x86-64-v3", "-march=x86-64-v3", 32, false}, {"x86-64-v4", "-march=x86-64-v4", 64, false},
#else
    {"native", "-mcpu=native", 0, true},
    {"portable", NULL, 16, false},
#endif
};

int target_native_vector_bytes(void) {
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
    return 16;
  bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                    __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  return has_avx512 ? 64 : 32;
#else
  return 16;
#endif
}

bool target_find(const char *name, Target *target, hs_error *error) {
  hs_suggestion suggestion = {.typed = name, .length = strlen(name)};
  for (size_t i = 0; i < sizeof TARGETS / sizeof *TARGETS; i++) {
    if (strcmp(name, TARGETS[i].name) == 0) {
      *target = TARGETS[i];
      if (target->is_native)
        target->vector_bytes = target_native_vector_bytes();
      return true;
    }
    hs_suggestion_consider(&suggestion, TARGETS[i].name);
  }
  return hs_fail(error, HS_MISUSED, "unknown target '%s'%s", name,
                 suggestion.best ? hs_suggestion_text(&suggestion) : "; see --help");
}
