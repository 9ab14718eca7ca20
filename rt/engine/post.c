#include "rt/engine/post.h"

#include "rt/engine/context.h"
#include "rt/engine/growth.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

// The route's parts follow it, and then its bytes.
typedef struct letter {
  alignas(max_align_t) int64_t due; // the receiver's firings that come before it
  int64_t number;                   // among all that were sent
  int64_t awaited;                  // the sender's firing that must be complete, or 0
} letter;

static int64_t aligned(int64_t bytes) {
  return hs_divide_up(bytes, alignof(letter)) * (int64_t)alignof(letter);
}

static letter *letter_at(const hs_mailbox *mailbox, int64_t index) {
  return (letter *)(mailbox->letters + (mailbox->first + index) * mailbox->letter_bytes);
}

static hs_part *parts_of(letter *self) {
  return (hs_part *)(self + 1);
}

static void *bytes_of(const hs_mailbox *mailbox, letter *self) {
  return (char *)parts_of(self) + aligned(mailbox->route->part_count * (int64_t)sizeof(hs_part));
}

static void release(hs_post *post, const hs_mailbox *mailbox, letter *self) {
  for (int i = 0; i < mailbox->route->part_count; i++)
    hs_buffer_release(post->context, parts_of(self)[i].buffer);
}

// ---- Timing ----

// Otherwise the data itself keeps the receiver behind its sender. What a finish pushes does not.
static bool may_hold(const hs_mailbox *mailbox) {
  return mailbox->goes_upstream || mailbox->route->latency < 0 || mailbox->path.has_rounds ||
         mailbox->path.has_finish;
}

static int64_t due_after(const hs_mailbox *mailbox, int64_t firing) {
  int64_t aim = firing + mailbox->route->latency;
  if (mailbox->goes_upstream)
    return hs_path_needed(&mailbox->path, aim);
  return aim > 0 ? hs_path_allowed(&mailbox->path, aim - 1) : 0;
}

static int64_t hold_of(const hs_mailbox *mailbox) {
  const hs_node *sender = mailbox->sender;
  return may_hold(mailbox) && sender->end > sender->done ? due_after(mailbox, sender->done + 1)
                                                         : HS_ENDLESS;
}

int64_t hs_post_hold(const hs_node *receiver) {
  int64_t hold = HS_ENDLESS;
  for (const hs_mailbox *mailbox = receiver->mailboxes; mailbox; mailbox = mailbox->next)
    hold = hs_smaller(hold, hold_of(mailbox));
  return hold;
}

hs_node *hs_post_awaited(const hs_node *receiver) {
  hs_node *first = NULL;
  for (const hs_mailbox *mailbox = receiver->mailboxes; mailbox; mailbox = mailbox->next)
    if (hold_of(mailbox) <= receiver->done && (!first || mailbox->sender < first))
      first = mailbox->sender;
  return first;
}

int64_t hs_post_summons(const hs_mailbox *mailbox, int64_t firings) {
  if (!may_hold(mailbox) || firings <= mailbox->receiver->done)
    return 0;
  int64_t aim = mailbox->goes_upstream ? hs_path_allowed(&mailbox->path, firings - 1)
                                       : hs_path_needed(&mailbox->path, firings);
  return hs_larger(hs_plus(aim, -(int64_t)mailbox->route->latency), 0);
}

// ---- Sending ----

static bool make_room(hs_context *context, hs_mailbox *mailbox) {
  if (mailbox->first + mailbox->count < mailbox->capacity)
    return true;
  if (2 * mailbox->count >= mailbox->capacity) {
    int64_t capacity = hs_growth_room(context, mailbox->count + 2, mailbox->letter_bytes,
                                      "the messages that wait for", mailbox->receiver);
    if (capacity == 0)
      return false;
    capacity = hs_larger(capacity, mailbox->capacity);
    unsigned char *letters = realloc(mailbox->letters, (size_t)(capacity * mailbox->letter_bytes));
    if (!letters)
      return hs_context_out_of_memory(context);
    mailbox->letters = letters;
    mailbox->capacity = capacity;
  }
  memmove(mailbox->letters, letter_at(mailbox, 0),
          (size_t)(mailbox->count * mailbox->letter_bytes));
  mailbox->first = 0;
  return true;
}

bool hs_post_send(hs_post *post, int route, int64_t firing, bool is_tentative, const void *bytes,
                  const hs_part *parts) {
  hs_mailbox *mailbox = &post->mailboxes[route];
  if (mailbox->receiver->is_dead)
    return true;
  if (!make_room(post->context, mailbox))
    return false;
  letter *self = letter_at(mailbox, mailbox->count++);
  *self = (letter){firing > 0 ? due_after(mailbox, firing) : 0, post->sent++,
                   is_tentative ? firing : 0};
  for (int i = 0; i < mailbox->route->part_count; i++) {
    parts_of(self)[i] = parts[i];
    hs_buffer_retain(parts[i].buffer);
  }
  if (mailbox->route->bytes > 0)
    memcpy(bytes_of(mailbox, self), bytes, mailbox->route->bytes);
  return true;
}

void hs_post_recall(hs_post *post, const hs_node *sender) {
  for (int i = 0; i < post->mailbox_count; i++) {
    hs_mailbox *mailbox = &post->mailboxes[i];
    while (mailbox->sender == sender && mailbox->count > 0 &&
           letter_at(mailbox, mailbox->count - 1)->awaited > sender->done)
      release(post, mailbox, letter_at(mailbox, --mailbox->count));
  }
}

// ---- Delivering ----

static bool comes_before(const hs_mailbox *left, const hs_mailbox *right) {
  const letter *first = letter_at(left, 0);
  const letter *second = letter_at(right, 0);
  if (first->due != second->due)
    return first->due < second->due;
  return left->sender != right->sender ? left->sender < right->sender
                                       : first->number < second->number;
}

static hs_mailbox *earliest_mailbox(const hs_node *receiver) {
  hs_mailbox *earliest = NULL;
  for (hs_mailbox *mailbox = receiver->mailboxes; mailbox; mailbox = mailbox->next)
    if (mailbox->count > 0 && letter_at(mailbox, 0)->awaited <= mailbox->sender->done &&
        (!earliest || comes_before(mailbox, earliest)))
      earliest = mailbox;
  return earliest;
}

bool hs_post_deliver(hs_post *post, hs_node *receiver, void *state, int64_t *next_due) {
  for (;;) {
    hs_mailbox *mailbox = earliest_mailbox(receiver);
    letter *next = mailbox ? letter_at(mailbox, 0) : NULL;
    *next_due = next ? next->due : HS_ENDLESS;
    if (!next || next->due > receiver->done)
      return true;
    // A handler may send, but never to its own filter, so the letter stays where it is.
    const hs_route *route = mailbox->route;
    if (!route->handler(post->context, state, bytes_of(mailbox, next), parts_of(next),
                        route->instance))
      return false;
    release(post, mailbox, next);
    mailbox->first++;
    mailbox->count--;
  }
}

// ---- Lifetime ----

// Back edges count only where there is no other way between the two.
static bool find_path(hs_mailbox *mailbox, const hs_network *network) {
  for (int attempt = 0; attempt < 4 && mailbox->path.hop_count == 0; attempt++) {
    bool is_up = mailbox->goes_upstream = attempt % 2 == 1;
    hs_path_destroy(&mailbox->path);
    if (!hs_path_create(&mailbox->path, network, is_up ? mailbox->receiver : mailbox->sender,
                        is_up ? mailbox->sender : mailbox->receiver, attempt >= 2))
      return false;
  }
  return true;
}

bool hs_post_create(hs_post *post, hs_context *context, const hs_network *network) {
  const hs_program *program = context->program;
  *post = (hs_post){.context = context,
                    .mailboxes = calloc((size_t)program->route_count + 1, sizeof(hs_mailbox))};
  bool is_made = post->mailboxes != NULL;
  while (is_made && post->mailbox_count < program->route_count) {
    const hs_route *route = &program->routes[post->mailbox_count];
    hs_mailbox *mailbox = &post->mailboxes[post->mailbox_count++];
    hs_node *sender = hs_network_node(network, route->sender);
    hs_node *receiver = hs_network_node(network, route->receiver);
    int64_t bytes = (int64_t)sizeof(letter) + aligned((int64_t)route->bytes) +
                    aligned(route->part_count * (int64_t)sizeof(hs_part));
    *mailbox =
        (hs_mailbox){route, sender, receiver, .next = receiver->mailboxes, .letter_bytes = bytes};
    receiver->mailboxes = mailbox;
    sender->is_sender = true;
    is_made = find_path(mailbox, network);
  }
  return is_made || hs_context_out_of_memory(context);
}

void hs_post_destroy(hs_post *post) {
  for (int i = 0; i < post->mailbox_count; i++) {
    hs_mailbox *mailbox = &post->mailboxes[i];
    for (int64_t j = 0; j < mailbox->count; j++)
      release(post, mailbox, letter_at(mailbox, j));
    hs_path_destroy(&mailbox->path);
    free(mailbox->letters);
  }
  free(post->mailboxes);
}
