// The raw facts that plans are made from: what one item costs in a segment, or in several, at one
// size. Counts of several launches add up.
#ifndef RT_PLAN_COUNTS_H
#define RT_PLAN_COUNTS_H

// clang-format off
#define HS_COUNTS(X)                                                                               \
  /* Scalar operations that run. The first is all of them, with loads and stores. */               \
  X(operations) X(integer_operations) X(float_operations) X(double_operations)                     \
  X(slow_operations)    /* divisions and square roots */                                           \
  X(vector_operations)  /* those that the CPU does in vectors */                                   \
  X(instructions)       /* on the CPU, if each did one operation in all its lanes */               \
  /* What the CPU's vector code really holds. */                                                   \
  X(vector_instructions) X(vector_divisions) X(vector_accesses)                                    \
  X(lane_accesses)      /* of single lanes: gathers, and loops over lanes */                       \
  X(chained_steps)      /* of loops, each waiting for the last as additions of floats do */        \
  X(loads) X(stores)                                                                               \
  X(scattered_accesses) /* where neighbouring work items are not at neighbouring elements */       \
  X(atomic_updates)     /* of elements that work items share */                                    \
  X(branches)           /* those of loops too */                                                   \
  X(divergent_branches) /* where neighbouring work items may go different ways */                  \
  X(loops) X(unknown_loops) /* entered; the trips of an unknown one depend on data */              \
  X(unknown_operations) /* inside unknown loops, which are taken to make 100 trips */              \
  X(serial_operations)  /* the sum, over kernels, of those of one work item */                     \
  X(work_items) X(kernels) X(launches)                                                             \
  X(waits)              /* launches whose result the host must have before it goes on */           \
  /* Bytes. A device needs its share of split ones, and all of replicated ones. */                 \
  X(split_bytes_up) X(replicated_bytes_up) X(split_bytes_down) X(reduced_bytes_down)               \
  X(exchanged_bytes)    /* that one launch writes and a later one needs whole */                   \
  X(internal_bytes)     /* in line buffers on the CPU, and in memory on a device */                \
  X(touched_bytes)      /* read plus written, by each launch, of arrays that are not internal */
// clang-format on

typedef struct hs_counts {
#define HS_DECLARE(name) double name;
  HS_COUNTS(HS_DECLARE)
#undef HS_DECLARE
} hs_counts;

#endif
