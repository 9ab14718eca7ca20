// A session's output: waiting for it, copying it out, and lending it.
#include "rt/embed/state.h"
#include "rt/embed/strided.h"

#include <string.h>

#define MISUSED(session, ...)                                                                      \
  hs_session_complain(session, &(session)->output, HS_ANSWER_MISUSED, __VA_ARGS__)

enum { SPIN = 20 * HS_MICROSECOND };

// Waits until the host has sent a parcel, or is known to send none.
static hs_answer await_parcel(hs_session *session, bool awaits_input, hs_parcel **parcel) {
  hs_hatch *hatch = &session->hatch;
  for (;;) {
    unsigned epoch = hs_signal_epoch(&hatch->news);
    bool is_running = session->is_running;
    int64_t starved_at = hatch->starved_at;
    *parcel = hs_hatch_oldest(hatch);
    if (*parcel)
      return HS_ANSWER_OK;
    if (!is_running)
      return hs_session_outcome(session);
    if (!awaits_input && starved_at == hatch->sent.done)
      return HS_ANSWER_NEEDS_INPUT;
    hs_session_await(session, epoch);
  }
}

static hs_answer await_data(hs_session *session, bool awaits_input, hs_parcel **parcel) {
  hs_answer answer = await_parcel(session, awaits_input, parcel);
  if (!*parcel)
    return answer;
  hs_fence_wait(&(*parcel)->ready, SPIN);
  bool is_void = session->hatch.context->monitor.failed_launch <= (*parcel)->launch;
  return is_void ? hs_session_outcome(session) : HS_ANSWER_OK;
}

static hs_answer await_item(hs_session *session, const void *item, hs_parcel **parcel) {
  if (!session)
    return HS_ANSWER_FAILED;
  if (item)
    return await_data(session, false, parcel);
  MISUSED(session, "the item is NULL");
  return HS_ANSWER_MISUSED;
}

bool hs_session_is_ready(hs_session *session) {
  if (!session)
    return true;
  bool is_running = session->is_running;
  const hs_parcel *parcel = hs_hatch_oldest(&session->hatch);
  return parcel ? !hs_fence_pending(&parcel->ready) : !is_running;
}

hs_answer hs_session_wait(hs_session *session) {
  hs_parcel *parcel = NULL;
  return session ? await_data(session, true, &parcel) : HS_ANSWER_FAILED;
}

// Of plain items, those that have not been pulled.
static hs_strided array_of(const hs_session *session, const hs_parcel *parcel, int index) {
  const hs_side *side = session->output.side;
  const hs_slot *slot = &side->slots[index];
  const hs_parcel_part *part = &parcel->parts[index];
  if (side->is_plain)
    return hs_strided_part(hs_strided_packed(slot, part->data, &parcel->count),
                           session->items_pulled, parcel->count - session->items_pulled);
  return hs_strided_of_part(slot, part);
}

static void remove_oldest(hs_session *session) {
  hs_hatch_remove_oldest(&session->hatch);
  session->items_pulled = 0;
}

hs_answer hs_session_peek(hs_session *session, void *item) {
  hs_parcel *parcel = NULL;
  hs_answer answer = await_item(session, item, &parcel);
  for (int i = 0; answer == HS_ANSWER_OK && i < session->output.side->slot_count; i++) {
    hs_strided array = array_of(session, parcel, i);
    hs_strided_tell_sizes(&array, &session->output.side->slots[i], item);
  }
  return answer;
}

static hs_answer pull_plain(hs_session *session, void *item) {
  const hs_slot *slot = session->output.side->slots;
  hs_strided room = hs_strided_of(slot, item);
  int64_t wanted = *hs_strided_sizes(&room, slot), done = 0;
  if (wanted <= 0 || !room.data)
    return MISUSED(session, "the output needs data, and a count above 0 for its room");
  hs_answer answer = HS_ANSWER_OK;
  hs_parcel *parcel = NULL;
  while (done < wanted && (answer = await_data(session, false, &parcel)) == HS_ANSWER_OK) {
    int64_t count = hs_smaller(wanted - done, parcel->count - session->items_pulled);
    hs_strided from = hs_strided_part(array_of(session, parcel, 0), 0, count);
    hs_strided to = hs_strided_part(room, done, count);
    hs_strided_copy(&to, &from);
    done += count;
    session->items_pulled += count;
    if (session->items_pulled == parcel->count) {
      remove_oldest(session);
      hs_hatch_return(&session->hatch, parcel);
    }
  }
  room = hs_strided_part(room, 0, done);
  hs_strided_tell_sizes(&room, slot, item);
  return done > 0 ? HS_ANSWER_OK : answer;
}

hs_answer hs_session_pull(hs_session *session, void *item) {
  if (session && item && session->output.side->is_plain)
    return pull_plain(session, item);
  hs_parcel *parcel = NULL;
  hs_answer answer = await_item(session, item, &parcel);
  if (answer != HS_ANSWER_OK)
    return answer;
  const hs_side *side = session->output.side;
  for (int i = 0; i < side->slot_count; i++) {
    hs_strided from = array_of(session, parcel, i), to = hs_strided_of(&side->slots[i], item);
    if (memcmp(from.sizes, to.sizes, sizeof to.sizes) != 0)
      return MISUSED(session, "%s has other sizes than the next item, which peek gives",
                     side->slots[i].name);
    if (!to.data && hs_strided_bytes(&to) > 0)
      return MISUSED(session, "%s has no data", side->slots[i].name);
  }
  for (int i = 0; i < side->slot_count; i++) {
    hs_strided from = array_of(session, parcel, i), to = hs_strided_of(&side->slots[i], item);
    hs_strided_copy(&to, &from);
  }
  remove_oldest(session);
  hs_hatch_return(&session->hatch, parcel);
  return HS_ANSWER_OK;
}

hs_answer hs_session_borrow_output(hs_session *session, void *item, uint64_t *loan) {
  hs_parcel *parcel = NULL;
  hs_answer answer = await_item(session, item, &parcel);
  if (answer != HS_ANSWER_OK)
    return answer;
  const hs_side *side = session->output.side;
  for (int i = 0; i < side->slot_count; i++) {
    hs_strided from = array_of(session, parcel, i), to = hs_strided_of(&side->slots[i], item);
    if (side->slots[i].rank > 0)
      hs_strided_tell(&from, &side->slots[i], item);
    else
      hs_strided_copy(&to, &from);
  }
  remove_oldest(session);
  hs_counter_lend(&session->output, parcel, loan);
  return HS_ANSWER_OK;
}

hs_answer hs_session_release(hs_session *session, uint64_t *loan) {
  if (!session)
    return HS_ANSWER_FAILED;
  hs_parcel **link = loan ? hs_counter_find(&session->output, *loan) : NULL;
  if (!link)
    return MISUSED(session, "this output is not on loan");
  hs_parcel *parcel = *link;
  *link = parcel->next;
  *loan = 0;
  hs_hatch_return(&session->hatch, parcel);
  return HS_ANSWER_OK;
}
