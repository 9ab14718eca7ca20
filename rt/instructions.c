#include "rt/instructions.h"

#include <stdio.h>
#include <string.h>

#ifdef __x86_64__
#include <cpuid.h>

typedef struct instruction_set {
  const char *name;
  unsigned leaf, sub_leaf, word, bit, states;
} instruction_set;

#define HS_DESCRIBE(name, ...) {#name, __VA_ARGS__},
static const instruction_set all_sets[] = {HS_INSTRUCTION_SETS(HS_DESCRIBE)};

static bool has_bit(unsigned leaf, unsigned sub_leaf, unsigned word, unsigned bit) {
  unsigned words[4];
  return __get_cpuid_count(leaf, sub_leaf, words, words + 1, words + 2, words + 3) &&
         words[word] >> bit & 1;
}

static unsigned saved_states(void) {
  const unsigned has_xgetbv = 27;
  unsigned low = 0, high = 0;
  if (has_bit(1, 0, 2, has_xgetbv))
    __asm__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
}

// A virtual machine takes tens of microseconds for CPUID, so neighbours share an answer.
static uint64_t present_sets(uint64_t wanted) {
  unsigned states = saved_states(), words[4];
  uint64_t present = 0, asked = 0;
  for (int i = 0; i < HS_SET_COUNT; i++) {
    const instruction_set *first = &all_sets[i];
    if (!((wanted & ~asked) >> i & 1) ||
        !__get_cpuid_count(first->leaf, first->sub_leaf, words, words + 1, words + 2, words + 3))
      continue;
    for (const instruction_set *set = first; set < all_sets + HS_SET_COUNT; set++) {
      uint64_t bit = (uint64_t)(set->leaf == first->leaf && set->sub_leaf == first->sub_leaf)
                     << (set - all_sets);
      asked |= bit;
      present |= (words[set->word] >> set->bit & 1) && !(set->states & ~states) ? bit : 0;
    }
  }
  return present;
}

bool hs_check_instructions(uint64_t sets, hs_error *error) {
  uint64_t missing = sets ? sets & ~present_sets(sets) : 0;
  char names[16 * HS_SET_COUNT] = "";
  for (int i = 0; i < HS_SET_COUNT; i++)
    if (missing >> i & 1)
      snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", *names ? ", " : "",
               all_sets[i].name);
  return !missing || hs_fail(error, HS_FAILED,
                             "this CPU lacks instructions that the program was built for (%s); "
                             "build it on this machine, or with hsc --target=portable",
                             names);
}
#else
bool hs_check_instructions(uint64_t sets, hs_error *error) {
  (void)sets, (void)error;
  return true;
}
#endif
