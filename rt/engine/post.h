// Teleport messages. Each is due after some number of its receiver's firings, which is counted
// through the graph when it is sent. A receiver never passes a point where one could still be due.
#ifndef RT_ENGINE_POST_H
#define RT_ENGINE_POST_H

#include "rt/engine/path.h"

// One route, and the messages on their way along it, oldest first.
typedef struct hs_mailbox {
  const hs_route *route;
  hs_node *sender, *receiver;
  bool goes_upstream;
  hs_path path;
  struct hs_mailbox *next; // the receiver's next
  unsigned char *letters;
  int64_t letter_bytes, first, count, capacity;
} hs_mailbox;

typedef struct hs_post {
  hs_context *context;
  int mailbox_count;
  hs_mailbox *mailboxes; // for each route
  int64_t sent;
} hs_post;

// Functions that return false have recorded why. It must be destroyed even if creating it failed.
bool hs_post_create(hs_post *post, hs_context *context, const hs_network *network);
void hs_post_destroy(hs_post *post);

// Sends in the sender's `firing`, counted from 1, or before all firings if that is 0. A tentative
// message counts only once that firing is complete.
bool hs_post_send(hs_post *post, int route, int64_t firing, bool is_tentative, const void *bytes,
                  const hs_part *parts);
// Drops the tentative messages of a firing that was abandoned.
void hs_post_recall(hs_post *post, const hs_node *sender);

// The firings that a receiver may have done before its senders go on.
int64_t hs_post_hold(const hs_node *receiver);
// The first sender that must go on before a receiver's next firing, or NULL.
hs_node *hs_post_awaited(const hs_node *receiver);
// The firings that a route's sender must have done before its receiver may do `firings`.
int64_t hs_post_summons(const hs_mailbox *mailbox, int64_t firings);

// Runs the handlers that are due before a receiver's next firing, and says how many firings it may
// have done before more are.
bool hs_post_deliver(hs_post *post, hs_node *receiver, void *state, int64_t *next_due);

#endif
