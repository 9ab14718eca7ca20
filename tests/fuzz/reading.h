// Reads an input to its end as a built program would, through a file source.
#ifndef TESTS_FUZZ_READING_H
#define TESTS_FUZZ_READING_H

#include "rt/interface.h"
#include "tests/fuzz/harness.h"

#define ITEM(...) (&(const hs_item_type){__VA_ARGS__})

// The input's first byte says how it is read, as below. Its second gives --size, and the rest is
// the file. Where the format is not named, `extension` only ends the file's name.
enum { READ_NAMED = 1, READ_PIPE = 2, READ_SKIPPING = 4, READ_PROBED = 8, READ_SIZED = 16 };
void read_as(const char *extension, const hs_item_type *item, Input input);

#endif
