#include "rt/engine/coroutine.h"

#include "rt/program.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

// ThreadSanitizer keeps a call stack of its own, so it must hear of each switch.
#ifdef HS_IS_THREAD_SANITIZED
#include <sanitizer/tsan_interface.h>
#define CREATE_FIBER() __tsan_create_fiber(0)
#define DESTROY_FIBER(fiber) __tsan_destroy_fiber(fiber)
#define CURRENT_FIBER() __tsan_get_current_fiber()
#define SWITCH_TO_FIBER(fiber) __tsan_switch_to_fiber(fiber, 0)
#else
#define CREATE_FIBER() NULL
#define DESTROY_FIBER(fiber) (void)(fiber)
#define CURRENT_FIBER() NULL
#define SWITCH_TO_FIBER(fiber) (void)(fiber)
#endif

// As much as a main thread has. Only the pages that are touched take memory.
enum { STACK_BYTES = 8 << 20, GUARD_BYTES = 1 << 20 };

struct hs_coroutine {
  void (*body)(void *argument);
  void *argument;
  bool is_paused;
  void *mapping;
  ucontext_t own, caller;
  void *own_fiber, *caller_fiber;
};

static void leave(hs_coroutine *self, bool is_paused) {
  self->is_paused = is_paused;
  SWITCH_TO_FIBER(self->caller_fiber);
  swapcontext(&self->own, &self->caller);
}

// makecontext() passes only ints.
static void serve(unsigned high, unsigned low) {
  hs_coroutine *self = (hs_coroutine *)(uintptr_t)((uint64_t)high << 32 | low);
  for (;;) {
    self->body(self->argument);
    leave(self, false);
  }
}

static bool prepare(hs_coroutine *self) {
  if (mprotect(self->mapping, GUARD_BYTES, PROT_NONE) != 0 || getcontext(&self->own) != 0)
    return false;
  self->own.uc_stack.ss_sp = (char *)self->mapping + GUARD_BYTES;
  self->own.uc_stack.ss_size = STACK_BYTES;
  uint64_t address = (uintptr_t)self;
  makecontext(&self->own, (void (*)(void))serve, 2, (unsigned)(address >> 32), (unsigned)address);
  return true;
}

hs_coroutine *hs_coroutine_create(void (*body)(void *argument), void *argument) {
  hs_coroutine *self = malloc(sizeof *self);
  if (!self)
    return NULL;
  *self = (hs_coroutine){.body = body,
                         .argument = argument,
                         .mapping =
                             mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_READ | PROT_WRITE,
                                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0),
                         .own_fiber = CREATE_FIBER()};
  if (self->mapping != MAP_FAILED && prepare(self))
    return self;
  hs_coroutine_destroy(self);
  return NULL;
}

void hs_coroutine_destroy(hs_coroutine *self) {
  if (!self)
    return;
  DESTROY_FIBER(self->own_fiber);
  if (self->mapping != MAP_FAILED)
    munmap(self->mapping, GUARD_BYTES + STACK_BYTES);
  free(self);
}

bool hs_coroutine_run(hs_coroutine *self) {
  self->caller_fiber = CURRENT_FIBER();
  SWITCH_TO_FIBER(self->own_fiber);
  swapcontext(&self->caller, &self->own);
  return self->is_paused;
}

void hs_coroutine_pause(hs_coroutine *self) {
  leave(self, true);
}
