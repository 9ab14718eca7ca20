// What OpenCL kernels need besides scalar.h, which follows this text.

#ifndef __FAST_RELAXED_MATH__
#pragma OPENCL FP_CONTRACT OFF
#endif

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

// Only a GPU repays the time that it takes to compile unrolled code.
#define HS_ROLLED _Pragma("unroll 1")
#ifdef HS_GPU
#define HS_UNROLLED _Pragma("unroll")
#else
#define HS_UNROLLED HS_ROLLED
#endif

// This work item's number in its group, their count, and a loop whose iterations they share.
#define HS_ITEM ((int)(get_local_id(1) * get_local_size(0) + get_local_id(0)))
#define HS_ITEMS ((int)(get_local_size(1) * get_local_size(0)))
#define HS_SHARE_OUT(at, count) for (int at = HS_ITEM; at < (count); at += HS_ITEMS)

// The members of a packed struct may lie at any address.
#define HS_LOAD_PACKED(T, bytes, address) as_##T(vload##bytes(0, address))
#define HS_STORE_PACKED(bytes, address, value) vstore##bytes(as_uchar##bytes(value), 0, address)

// Replaces the T at `address` by `update`, an expression of `old`, through the aligned word around
// it. An update that changes nothing writes nothing, so most minima and maxima never contend.
#define HS_UPDATE_IN(Word, exchange, T, address, update)                                           \
  do {                                                                                             \
    __global uchar *at = address;                                                                  \
    uint skipped = (uint)((size_t)at % sizeof(Word));                                              \
    volatile __global Word *word = (volatile __global Word *)(at - skipped);                       \
    Word mask = (~(Word)0 >> 8 * (sizeof(Word) - sizeof(T))) << 8 * skipped;                       \
    for (Word seen = exchange(word, 0, 0);;) {                                                     \
      T old = (T)(seen >> 8 * skipped);                                                            \
      Word wanted = (seen & ~mask) | ((Word)(T)(update) << 8 * skipped & mask);                    \
      Word found = wanted == seen ? seen : exchange(word, seen, wanted);                           \
      if (found == seen)                                                                           \
        break;                                                                                     \
      seen = found;                                                                                \
    }                                                                                              \
  } while (0)
#define HS_UPDATE(T, address, update) HS_UPDATE_IN(uint, atomic_cmpxchg, T, address, update)
#define HS_UPDATE_LONG(T, address, update) HS_UPDATE_IN(ulong, atom_cmpxchg, T, address, update)
