// The open files of one run: the top level's input and output, and those of its FileReaders and
// FileWriters. Rates and other metadata pass from inputs to outputs here.
#ifndef RT_APP_ENDS_H
#define RT_APP_ENDS_H

#include "rt/app/tasks.h"
#include "rt/io/file_sink.h"
#include "rt/io/file_source.h"

typedef struct hs_end {
  hs_file file;
  char *path; // NULL for standard input or output
  hs_file_source *source;
  hs_file_sink *sink;
} hs_end;

typedef struct hs_ends {
  hs_files files; // for the job
  const hs_command_line *command;
  const hs_tasks *tasks;
  const hs_stop *interrupt;
  int count;
  hs_end *all;            // `input`, `output`, then `further`
  hs_end *input, *output; // the top level's
  hs_end *further;        // by their index in the interface
  char **unfinished;      // copies of the outputs' temporary names, then NULL
  int saved_output;       // standard output, while a FileWriter has it; else -1
} hs_ends;

// Opens the top level's files. The rest open through `files`. Close the ends even after a failure.
bool hs_ends_open(hs_ends *ends, const hs_command_line *command, const hs_tasks *tasks,
                  const hs_file_pair *task, const hs_stop *interrupt, hs_error *error);

// What a job reads an input through, or NULL if it is not open.
const hs_source *hs_end_source(const hs_end *end);

// After a run that went well: tells of input that gave no output, and of lossy conversions.
void hs_ends_warn(const hs_ends *ends, void (*warn)(const char *message));

// Completes the outputs and puts them in place, as `hs_file_sink_close` does.
bool hs_ends_close(hs_ends *ends, bool is_complete, hs_error *error);

#endif
