// The runtime's world, on MPI. This is no part of libhsrt.a: `hsc --mpi` compiles it with each
// program, against the MPI that is installed then.
#include "rt/ranks/world.h"

#include <mpi.h>

extern const hs_overlap hs_compiled_overlap;

static MPI_Request request;

static bool join(int *rank, int *size) {
  int provided = 0;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, rank);
  MPI_Comm_size(MPI_COMM_WORLD, size);
  return provided >= MPI_THREAD_SERIALIZED;
}

static void leave(void) {
  MPI_Finalize();
}

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): is_over() completes each request.
static void gather(const void *own, int bytes, void *all) {
  MPI_Iallgather(own, bytes, MPI_BYTE, all, bytes, MPI_BYTE, MPI_COMM_WORLD, &request);
}

static void send_to(int to, const void *data, int bytes) {
  MPI_Isend(data, bytes, MPI_BYTE, to, 0, MPI_COMM_WORLD, &request);
}

static void receive_from(int from, void *data, int bytes) {
  MPI_Irecv(data, bytes, MPI_BYTE, from, 0, MPI_COMM_WORLD, &request);
}
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

static bool is_over(void) {
  int answer = 0;
  MPI_Test(&request, &answer, MPI_STATUS_IGNORE);
  return answer;
}

__attribute__((constructor)) static void enlist(void) {
  static const hs_world world = {join, leave, gather, send_to, receive_from, is_over};
  hs_ranks_enlist(&world, &hs_compiled_overlap);
}
