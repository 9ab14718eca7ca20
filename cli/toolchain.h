// The C compiler, which turns a program's text into an executable.
#ifndef CLI_TOOLCHAIN_H
#define CLI_TOOLCHAIN_H

#include "cli/natives.h"
#include "cli/target.h"

typedef struct Toolchain {
  const char *home; // see files_find_home
  Target target;
  const Natives *natives;
  Words compiler;
  Words command;    // the compiler and its flags, without any files
  Words link_words; // more objects and libraries for a program, which go before the runtime
  Bytes attachment; // of a sketch, or with no data
} Toolchain;

// The compiler is $CC, split at spaces outside quotes, or cc.
Toolchain toolchain_create(Arena *arena, const char *home, const Target *target,
                           const Natives *natives);

// `units` are C texts, which are compiled side by side.
bool toolchain_build(Arena *arena, const Toolchain *toolchain, Words units, Bytes *executable,
                     hs_error *error);

typedef struct LibraryBuild {
  const char *name;
  Words units;       // the program's C texts
  const char *entry; // one more, which must run on any CPU
  Words exports;     // no other symbol is left global
  // The results, and the linker's options that the archive needs.
  Bytes archive, shared;
  Words needs;
} LibraryBuild;

bool toolchain_build_library(Arena *arena, const Toolchain *toolchain, LibraryBuild *library,
                             hs_error *error);

// Whether the native code that hsc was given has this C function.
bool toolchain_defines(Arena *arena, const Toolchain *toolchain, const char *function);

// For the interpreter: builds the native code, and adds its functions to those of this process.
bool toolchain_load_natives(Arena *arena, const Toolchain *toolchain, hs_error *error);

#endif
