// For LD_PRELOAD: makes MPI say that it supports one thread.
#include <dlfcn.h>

int MPI_Init_thread(int *count, char ***arguments, int required, int *provided) {
  __typeof__(MPI_Init_thread) *real =
      (__typeof__(real))dlsym(dlopen(0, RTLD_NOW), "PMPI_Init_thread");
  int status = real(count, arguments, required, provided);
  *provided = 0;
  return status;
}
