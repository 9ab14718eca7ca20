// A session's input: items that are copied in, and memory that is lent to be filled.
#include "rt/embed/state.h"
#include "rt/embed/strided.h"

#include <inttypes.h>

#define MISUSED(session, ...)                                                                      \
  hs_session_complain(session, &(session)->input, HS_ANSWER_MISUSED, __VA_ARGS__)

static hs_answer check_open(hs_session *session) {
  if (session->is_finished && !*session->failure)
    return MISUSED(session, "the input has been finished");
  return session->is_running && !session->hatch.is_closed ? HS_ANSWER_OK
                                                          : hs_session_outcome(session);
}

// A run of plain items that is copied may be of any length, since it goes in pieces.
static hs_answer check_slot(hs_session *session, const hs_slot *slot, const void *item,
                            bool is_copied) {
  hs_strided array = hs_strided_of(slot, item);
  const int64_t *sizes = hs_strided_sizes(&array, slot);
  int64_t bytes = hs_strided_bytes(&array);
  int64_t most = session->input.side->is_plain && is_copied ? INT64_MAX : INT32_MAX;
  for (int axis = 0; axis < slot->rank; axis++)
    if (sizes[axis] < 0 || sizes[axis] > most)
      return MISUSED(session, "%s cannot have a size of %" PRId64, slot->name, sizes[axis]);
  if (bytes < 0 || bytes > most)
    return MISUSED(session, "%s is larger than 2 GiB", slot->name);
  if (is_copied && bytes > 0 && !array.data)
    return MISUSED(session, "%s has no data", slot->name);
  return HS_ANSWER_OK;
}

static hs_answer check_item(hs_session *session, const void *item, bool is_copied) {
  if (!session)
    return HS_ANSWER_FAILED;
  const hs_side *side = session->input.side;
  hs_answer answer = item ? check_open(session) : MISUSED(session, "the item is NULL");
  for (int i = 0; i < side->slot_count && answer == HS_ANSWER_OK; i++)
    answer = check_slot(session, &side->slots[i], item, is_copied);
  return answer;
}

static bool furnish(hs_context *context, hs_parcel_part *part, const hs_slot *slot,
                    const hs_strided *array) {
  for (int axis = 0; axis < slot->rank; axis++)
    part->sizes[axis] = (int32_t)hs_strided_sizes(array, slot)[axis];
  part->bytes = hs_strided_bytes(array);
  part->block = part->bytes > 0 ? hs_context_host_block(context, part->bytes, false) : NULL;
  part->data = (part->block ? part->block : context->empty)->data;
  return part->block || part->bytes == 0;
}

// Waits until the pipeline has room, and gives memory for the item, or for `count` plain ones.
static hs_answer make_parcel(hs_session *session, const void *item, int64_t count,
                             hs_parcel **made) {
  hs_hatch *hatch = &session->hatch;
  for (;;) {
    unsigned epoch = hs_signal_epoch(&hatch->news);
    hs_answer answer = check_open(session);
    if (answer != HS_ANSWER_OK)
      return answer;
    if (!hs_hatch_is_full(hatch))
      break;
    hs_session_await(session, epoch);
  }
  const hs_side *side = session->input.side;
  hs_parcel *parcel = *made = hs_hatch_parcel(hatch);
  bool is_made = parcel != NULL;
  for (int i = 0; i < side->slot_count && is_made; i++) {
    hs_strided array = hs_strided_of(&side->slots[i], item);
    array = side->is_plain ? hs_strided_packed(side->slots, NULL, &count) : array;
    is_made = furnish(hatch->context, &parcel->parts[i], &side->slots[i], &array);
  }
  if (is_made) {
    parcel->count = count;
    return HS_ANSWER_OK;
  }
  if (parcel)
    hs_hatch_return(hatch, parcel);
  hs_session_complain(session, &session->input, HS_ANSWER_FAILED, "out of memory for an item");
  return HS_ANSWER_FAILED;
}

static hs_answer hand_over(hs_session *session, hs_parcel *parcel) {
  if (parcel->count > 0 && session->is_running && hs_hatch_put(&session->hatch, parcel))
    return HS_ANSWER_OK;
  hs_hatch_return(&session->hatch, parcel);
  return check_open(session);
}

static int64_t count_of(const hs_side *side, const void *item) {
  hs_strided array = hs_strided_of(side->slots, item);
  return side->is_plain ? *hs_strided_sizes(&array, side->slots) : 1;
}

hs_answer hs_session_push(hs_session *session, const void *item) {
  hs_answer answer = check_item(session, item, true);
  if (answer != HS_ANSWER_OK)
    return answer;
  const hs_side *side = session->input.side;
  int64_t total = count_of(side, item), piece = session->hatch.chunk_items;
  for (int64_t done = 0; done < total && answer == HS_ANSWER_OK; done += piece) {
    int64_t count = hs_smaller(piece, total - done);
    hs_parcel *parcel = NULL;
    answer = make_parcel(session, item, count, &parcel);
    if (answer != HS_ANSWER_OK)
      break;
    for (int i = 0; i < side->slot_count; i++) {
      hs_strided from = hs_strided_of(&side->slots[i], item);
      hs_strided to = hs_strided_of_part(&side->slots[i], &parcel->parts[i]);
      from = side->is_plain ? hs_strided_part(from, done, count) : from;
      hs_strided_copy(&to, &from);
    }
    answer = hand_over(session, parcel);
  }
  return answer;
}

hs_answer hs_session_borrow_input(hs_session *session, void *item, uint64_t *loan) {
  hs_parcel *parcel = NULL;
  hs_answer answer = check_item(session, item, false);
  if (answer == HS_ANSWER_OK)
    answer = make_parcel(session, item, count_of(session->input.side, item), &parcel);
  if (answer != HS_ANSWER_OK)
    return answer;
  const hs_side *side = session->input.side;
  for (int i = 0; i < side->slot_count; i++) {
    hs_strided array = hs_strided_of_part(&side->slots[i], &parcel->parts[i]);
    if (side->slots[i].rank > 0)
      hs_strided_tell(&array, &side->slots[i], item);
  }
  hs_counter_lend(&session->input, parcel, loan);
  return HS_ANSWER_OK;
}

static bool is_as_lent(const hs_side *side, const hs_parcel *parcel, const void *item) {
  for (int i = 0; i < side->slot_count; i++) {
    hs_strided now = hs_strided_of(&side->slots[i], item);
    hs_strided lent = hs_strided_of_part(&side->slots[i], &parcel->parts[i]);
    if (side->slots[i].rank > 0 && now.data != lent.data)
      return false;
    for (int axis = 0; axis < HS_MAX_RANK; axis++)
      if (side->is_plain ? now.sizes[axis] < 0 || now.sizes[axis] > lent.sizes[axis]
                         : now.sizes[axis] != lent.sizes[axis])
        return false;
  }
  return true;
}

hs_answer hs_session_submit(hs_session *session, const void *item, uint64_t *loan) {
  if (!session)
    return HS_ANSWER_FAILED;
  const hs_side *side = session->input.side;
  hs_parcel **link = item ? hs_counter_find(&session->input, *loan) : NULL;
  if (!link)
    return MISUSED(session, "this input is not on loan");
  hs_parcel *parcel = *link;
  if (!is_as_lent(side, parcel, item))
    return MISUSED(session, "this input's data or sizes have changed since it was lent");
  *link = parcel->next;
  *loan = 0;
  for (int i = 0; i < side->slot_count; i++) {
    hs_strided from = hs_strided_of(&side->slots[i], item);
    hs_strided to = hs_strided_of_part(&side->slots[i], &parcel->parts[i]);
    if (side->slots[i].rank == 0)
      hs_strided_copy(&to, &from);
    parcel->parts[i].bytes = hs_strided_bytes(&from);
  }
  parcel->count = count_of(side, item);
  return hand_over(session, parcel);
}
