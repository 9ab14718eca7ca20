// The C code behind `native` blocks: sources, objects and libraries that hsc was given.
#ifndef CLI_NATIVES_H
#define CLI_NATIVES_H

#include "cli/files.h"

typedef LIST(const char *) Words;

typedef struct Natives {
  Words files;     // .c, .o, .a and .so
  Words libraries; // from -l
  Words folders;   // from -L
  Words include;   // from -I
} Natives;

bool natives_is_file_name(const char *path);
bool natives_is_source_name(const char *path);
bool natives_is_shared_name(const char *path);
bool natives_are_given(const Natives *natives);

// Adds the linker's options for the libraries. A program finds them again where they were.
void natives_append_libraries(Arena *arena, const Natives *natives, Words *command);

// If the linker's output tells of a function or library that the user must supply, records that.
// Returns whether it did.
bool natives_explain_failure(Arena *arena, const char *log, hs_error *error);

#endif
