// A built program that runs with --hs-probe: it keeps its devices open, and times itself on
// made-up input when asked. It uses no processor between an answer and the next request.
#ifndef TUNE_PROBE_H
#define TUNE_PROBE_H

#include "rt/plan/counts.h"
#include "tune/process.h"

enum { PROBE_LINE_BYTES = 8192 };

// It is closed when zeroed.
typedef struct Probe {
  Process process;
  int channel;
  bool is_asked; // and has not answered
  size_t length; // of what has come, and was not taken
  char received[PROBE_LINE_BYTES];
} Probe;

typedef struct Answer {
  double seconds; // for one item
  hs_counts counts;
} Answer;

bool probe_open(Probe *probe, const char *executable, hs_error *error);
// Waits until the process has gone, and so disturbs nothing more.
void probe_close(Probe *probe);

// Asks for `size`, as WxH or N, to be streamed under `split`, a value of --split, for about
// `seconds`. It does not wait, so several probes can start their drivers at once.
void probe_ask(Probe *probe, const char *size, const char *split, double seconds);
// Waits for the answer until `deadline`, a time of timing_now(), or an interrupt. If the program
// answered with an error, it can be asked again.
bool probe_answer(Probe *probe, double deadline, Answer *answer, hs_error *error);

#endif
