// What the parts of a session share.
#ifndef RT_EMBED_STATE_H
#define RT_EMBED_STATE_H

#include "rt/engine/hatch.h"
#include "rt/session.h"

// What belongs to the thread that gives input, or to the one that takes output.
typedef struct hs_counter {
  const hs_side *side;
  hs_parcel *loans;
  uint64_t last_loan;
  hs_error complaint; // about the latest call that was wrong
} hs_counter;

struct hs_session {
  hs_runner engine;
  hs_hatch hatch;
  hs_job job;
  hs_files files;
  double input_rate;
  hs_option_value *options; // their texts, and those of the settings, follow them

  pthread_t host;
  bool has_host;
  atomic_bool is_running, is_finished;
  char failure[sizeof(hs_error)]; // final once it is not running; empty if there was none
  const char *_Atomic latest_error;

  hs_counter input, output;
  int64_t items_pulled; // of the oldest run of plain items
};

// Each makes its message the session's latest error, and returns the answer that goes with it.
__attribute__((format(printf, 4, 5))) hs_answer hs_session_complain(hs_session *session,
                                                                    hs_counter *counter,
                                                                    hs_answer answer,
                                                                    const char *format, ...);
// Closes the input and waits for the run to end. Gives HS_ANSWER_ENDED if it ended well.
hs_answer hs_session_outcome(hs_session *session);

// Waits for the hatch's news to pass an epoch.
void hs_session_await(hs_session *session, unsigned epoch);

void hs_counter_lend(hs_counter *counter, hs_parcel *parcel, uint64_t *loan);
// The link to a parcel that is on loan, or NULL.
hs_parcel **hs_counter_find(hs_counter *counter, uint64_t loan);

#endif
