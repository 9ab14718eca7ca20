// What the fuzzers share: taking an input apart, and files that hold it. While an input is tried,
// no program can be started, and fopen() sees only its folder and the two paths below.
#ifndef TESTS_FUZZ_HARNESS_H
#define TESTS_FUZZ_HARNESS_H

#include "rt/error.h"

#include <stdint.h>
#include <stdio.h>

// Fuzzers run in the root of the repository.
#define FUZZ_LIBRARY "stdlib"
#define FUZZ_PLATFORM "platforms/xeon-h100.xml"

typedef struct Input {
  const uint8_t *bytes;
  size_t size;
} Input;

// Each fuzzer defines this.
void fuzz_one(Input input);

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);
// A failure must come with a message for the user.
#define REQUIRE_EXPLAINED(error) REQUIRE((error).status != HS_OK && (error).message[0])

// These take from the front of an input, which gives zeros once it is empty.
void take_bytes(Input *input, void *bytes, size_t size);
unsigned take_byte(Input *input);
#define TAKE_ONE_OF(input, array) (&(array)[take_byte(input) % COUNT_OF(array)])
// Takes what precedes the separator, and drops the separator.
Input take_until(Input *input, uint8_t separator);

// An empty folder, which is also $XDG_CACHE_HOME. It is removed at exit.
const char *fuzz_folder(void);
// Gives the path of a file in that folder with these contents. A slot holds one file at a time.
enum { FUZZ_SLOTS = 2 };
const char *fuzz_file(int slot, const char *name, Input contents);
// Makes standard input a pipe that holds as much of the contents as fits, and then ends.
void fuzz_pipe(Input contents);
// A stream that discards what is written to it.
FILE *fuzz_sink(void);

#endif
