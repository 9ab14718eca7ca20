// What the functions of an `hsc --library` call. A session runs one compiled program on a thread of
// its own. One thread may give it input while another takes its output.
#ifndef RT_SESSION_H
#define RT_SESSION_H

#include "rt/program.h"

#include <stdio.h>

typedef struct hs_session hs_session;

// A library's header repeats these two, with their comments.
typedef enum hs_answer {
  HS_ANSWER_OK,
  HS_ANSWER_FAILED,
  HS_ANSWER_MISUSED,
  HS_ANSWER_NEEDS_INPUT,
  HS_ANSWER_ENDED
} hs_answer;

typedef struct hs_session_settings {
  const char *devices, *split, *variant;
  int64_t threads, batch, steady_states, most_ahead;
  double input_rate;
  FILE *print, *stats, *trace;
} hs_session_settings;

// Where a part of an item lies in the caller's struct. With a rank of 0 its value is there. Else
// there is a pointer, the sizes from the innermost, and the strides from the outermost, 8 bytes
// each.
typedef struct hs_slot {
  const char *name;
  size_t offset, element_bytes;
  int rank;
} hs_slot;

// A run of plain items has one slot, of rank 1.
typedef struct hs_side {
  bool is_plain;
  int slot_count; // 0 for void
  const hs_slot *slots;
} hs_side;

typedef struct hs_embedding {
  const hs_alternatives *alternatives;
  hs_side input, output;
} hs_embedding;

// Leaves `session` NULL only if memory ran out. `options` has a value for each of the program's,
// and `settings` may be NULL. Neither need outlive the call.
hs_answer hs_session_create(const hs_embedding *embedding, const hs_option_value *options,
                            const hs_session_settings *settings, hs_session **created);
void hs_session_destroy(hs_session *session);

// cli/library.h.in says what each of these does.
hs_answer hs_session_push(hs_session *session, const void *item);
hs_answer hs_session_borrow_input(hs_session *session, void *item, uint64_t *loan);
hs_answer hs_session_submit(hs_session *session, const void *item, uint64_t *loan);
hs_answer hs_session_finish(hs_session *session);
hs_answer hs_session_restart(hs_session *session);

bool hs_session_is_ready(hs_session *session);
hs_answer hs_session_wait(hs_session *session);
hs_answer hs_session_peek(hs_session *session, void *item);
hs_answer hs_session_pull(hs_session *session, void *item);
hs_answer hs_session_borrow_output(hs_session *session, void *item, uint64_t *loan);
hs_answer hs_session_release(hs_session *session, uint64_t *loan);

const char *hs_session_error(hs_session *session);
const char *hs_session_warning(hs_session *session);

#endif
