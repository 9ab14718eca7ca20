// How the runtime's threads wait for each other. All work is issued by the host thread onto
// timelines, each of which completes its tickets in order. Work waits only for earlier work, so
// nothing can deadlock.
#ifndef RT_DEVICE_TIMELINE_H
#define RT_DEVICE_TIMELINE_H

#include "rt/job.h"

#include <stdatomic.h>

enum { HS_MICROSECOND = 1000, HS_MILLISECOND = 1000 * 1000, HS_SECOND = 1000 * 1000 * 1000 };

// The host's monotonic clock. Every time in the runtime is in nanoseconds unless its name says not.
int64_t hs_now(void);

static inline int64_t hs_smaller(int64_t left, int64_t right) {
  return left < right ? left : right;
}

static inline int64_t hs_larger(int64_t left, int64_t right) {
  return left > right ? left : right;
}

static inline int64_t hs_divide_up(int64_t dividend, int64_t divisor) {
  return (dividend + divisor - 1) / divisor;
}

// Tells waiters that something changed. A waiter reads the epoch, tests its condition, and then
// waits for that epoch to pass. It starts zeroed.
typedef struct hs_signal {
  atomic_uint epoch;
  atomic_int sleepers;
} hs_signal;

enum { HS_EVERYONE = INT32_MAX, HS_FOREVER = -1 };

unsigned hs_signal_epoch(hs_signal *signal);
// Releases all that spin, and up to `sleepers` of those that sleep.
void hs_signal_notify(hs_signal *signal, int sleepers);
// Spins for `spin`, then sleeps for `timeout`, which may be 0 or HS_FOREVER. May return early.
void hs_signal_wait(hs_signal *signal, unsigned epoch, int64_t spin, int64_t timeout);

// A lock for brief sections. Its waiters never sleep, since waking one takes longer than a band of
// a short frame. It starts zeroed.
typedef struct hs_latch {
  atomic_bool is_held;
} hs_latch;

void hs_latch_take(hs_latch *latch);
void hs_latch_release(hs_latch *latch);

// Tickets count from 1. It starts zeroed.
typedef struct hs_timeline {
  _Atomic int64_t done;
  hs_signal signal;
} hs_timeline;

void hs_timeline_advance(hs_timeline *timeline, int64_t ticket);

// A point on a timeline. Ticket 0 is work that was finished on the spot.
typedef struct hs_mark {
  hs_timeline *timeline;
  int64_t ticket;
} hs_mark;

static inline bool hs_mark_is_reached(hs_mark mark) {
  return mark.ticket == 0 || mark.timeline->done >= mark.ticket;
}

void hs_mark_wait(hs_mark mark, int64_t spin);

// The CPU has this many further timelines.
enum { HS_LANES = 16 };

// A set of marks, at most one for each timeline. Setting `count` to 0 empties it.
typedef struct hs_fence {
  int count;
  hs_mark marks[3 * HS_MAX_DEVICES + HS_LANES];
} hs_fence;

void hs_fence_add(hs_fence *fence, hs_mark mark);
void hs_fence_merge(hs_fence *fence, const hs_fence *other);
// A mark that is not yet reached, or NULL if all are.
const hs_mark *hs_fence_pending(const hs_fence *fence);
void hs_fence_wait(const hs_fence *fence, int64_t spin);

#endif
