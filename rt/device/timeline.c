#include "rt/device/timeline.h"

#include "rt/program.h"

#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int64_t hs_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * HS_SECOND + now.tv_nsec;
}

unsigned hs_signal_epoch(hs_signal *signal) {
  return signal->epoch;
}

void hs_signal_notify(hs_signal *signal, int sleepers) {
  signal->epoch++;
  if (signal->sleepers > 0)
    syscall(SYS_futex, &signal->epoch, FUTEX_WAKE_PRIVATE, sleepers, NULL, NULL, 0);
}

static void relax(void) {
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}

// Yields now and then, because on a crowded machine the awaited thread may need this core.
static bool spin_for_change(hs_signal *signal, unsigned epoch, int64_t duration) {
  int64_t deadline = hs_now() + duration;
  for (int round = 1;; round++) {
    for (int i = 0; i < 16; i++) {
      if (signal->epoch != epoch)
        return true;
      relax();
    }
    if (hs_now() >= deadline)
      return false;
    if (round % 8 == 0)
      sched_yield();
  }
}

void hs_signal_wait(hs_signal *signal, unsigned epoch, int64_t spin, int64_t timeout) {
  if ((spin > 0 && spin_for_change(signal, epoch, spin)) || timeout == 0)
    return;
#ifdef HS_IS_THREAD_SANITIZED
  // It holds a signal's handler back until the thread calls a function that it knows.
  timeout = hs_smaller(timeout == HS_FOREVER ? HS_SECOND : timeout, 50 * HS_MILLISECOND);
  hs_now();
#endif
  struct timespec limit = {timeout / HS_SECOND, timeout % HS_SECOND};
  signal->sleepers++;
  syscall(SYS_futex, &signal->epoch, FUTEX_WAIT_PRIVATE, epoch,
          timeout == HS_FOREVER ? NULL : &limit, NULL, 0);
  signal->sleepers--;
}

void hs_latch_take(hs_latch *latch) {
  for (unsigned round = 1; latch->is_held || atomic_exchange(&latch->is_held, true); round++) {
    if (round % 256 == 0)
      sched_yield();
    else
      relax();
  }
}

void hs_latch_release(hs_latch *latch) {
  atomic_store_explicit(&latch->is_held, false, memory_order_release);
}

void hs_timeline_advance(hs_timeline *timeline, int64_t ticket) {
  timeline->done = ticket;
  hs_signal_notify(&timeline->signal, HS_EVERYONE);
}

void hs_mark_wait(hs_mark mark, int64_t spin) {
  while (!hs_mark_is_reached(mark)) {
    unsigned epoch = hs_signal_epoch(&mark.timeline->signal);
    if (!hs_mark_is_reached(mark))
      hs_signal_wait(&mark.timeline->signal, epoch, spin, HS_FOREVER);
  }
}

void hs_fence_add(hs_fence *fence, hs_mark mark) {
  if (hs_mark_is_reached(mark))
    return;
  for (int i = 0; i < fence->count; i++) {
    if (fence->marks[i].timeline == mark.timeline) {
      fence->marks[i].ticket = hs_larger(fence->marks[i].ticket, mark.ticket);
      return;
    }
  }
  fence->marks[fence->count++] = mark;
}

void hs_fence_merge(hs_fence *fence, const hs_fence *other) {
  for (int i = 0; i < other->count; i++)
    hs_fence_add(fence, other->marks[i]);
}

const hs_mark *hs_fence_pending(const hs_fence *fence) {
  for (int i = 0; i < fence->count; i++)
    if (!hs_mark_is_reached(fence->marks[i]))
      return &fence->marks[i];
  return NULL;
}

void hs_fence_wait(const hs_fence *fence, int64_t spin) {
  for (int i = 0; i < fence->count; i++)
    hs_mark_wait(fence->marks[i], spin);
}
