// The yardstick for programs/bands.hs: OpenBLAS squares the input, taken as a square matrix.
#include <cblas.h>
#include <math.h>

#include "peer.h"

static float *product;

static void prepare(const void *items, size_t count) {
  (void)items;
  openblas_set_num_threads(1);
  product = allocate(count * sizeof *product);
}

static void pass(const void *items, size_t count, FILE *output) {
  int n = (int)sqrt((double)count);
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, items, n, items, n, 0, product,
              n);
  if (output)
    fwrite(product, sizeof *product, count, output);
}

int main(int argc, char **argv) {
  char version[64];
  snprintf(version, sizeof version, "OpenBLAS, %s kernel", openblas_get_corename());
  return run_peer((Peer){version, sizeof(float), prepare, pass}, argc, argv);
}
