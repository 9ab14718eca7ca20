// The files that hsc itself needs and makes.
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "lang/base/arena.h"
#include "rt/error.h"

typedef struct Bytes {
  const void *data;
  size_t size;
} Bytes;

// The folder of include/, stdlib/ and libhsrt.a: lib/hsc beside the executable or beside its
// folder. Returns NULL after a failure.
const char *files_find_home(Arena *arena, hs_error *error);

// Makes a folder that only this user can enter, for hs_workroom_remove() to remove. Returns NULL
// after a failure.
const char *files_make_private_folder(Arena *arena, hs_error *error);

bool files_read(Arena *arena, const char *path, Bytes *bytes, hs_error *error);
// Replaces the file in one step. A NULL path is standard output.
bool files_write(const char *path, Bytes bytes, bool is_executable, hs_error *error);

typedef struct NewFile {
  const char *path;
  Bytes bytes;
  bool is_executable;
} NewFile;

// Puts a few files in place, in order, but only once all are written.
bool files_write_together(const NewFile *files, int count, hs_error *error);

#endif
