// How each block of a device's memory came by its bytes, so that the CPU can make them again if the
// device fails. It keeps the commands that the blocks in use still depend on, and holds the host
// blocks that those uploaded. What depends on more than a few items back is state, and is not kept.
#ifndef RT_DEVICE_JOURNAL_H
#define RT_DEVICE_JOURNAL_H

#include "rt/device/device.h"

typedef struct hs_journal {
  pthread_mutex_t lock;
  hs_device *device;
  struct hs_deed *newest, *spare;
  int length, pruned_length;
  struct hs_shadow *shadows;
  int64_t prunings;
  bool has_taken_over;
  bool is_void; // it has missed a command, or the host has lost what one needs
} hs_journal;

// ---- For the host thread ----

void hs_journal_create(hs_journal *journal, hs_device *device);
void hs_journal_destroy(hs_journal *journal);

// Notes a queue's next command, before it is submitted.
void hs_journal_record(hs_journal *journal, hs_queue_kind queue);
// Lets go of all commands and host blocks. Nothing may be in flight.
void hs_journal_clear(hs_journal *journal);
// Call it before a block of the device's memory is freed.
void hs_journal_forget(hs_journal *journal, hs_block *block);

// ---- For the thread that feeds the device ----

// Reads a whole block from the device. False if that fails.
typedef struct hs_salvager {
  void *self;
  bool (*read)(void *self, const hs_block *block, void *to);
} hs_salvager;

// Makes on the host what the device held after the commands that its queues count as done. Those up
// to `started` may have run too. What the journal lacks comes from the salvager, which may be NULL.
void hs_journal_take_over(hs_journal *journal, const int64_t started[HS_QUEUE_KINDS],
                          const hs_salvager *salvager);
// From then on, does a command on the CPU. Failures go to the monitor.
void hs_journal_perform(hs_journal *journal, const hs_command *command);

#endif
