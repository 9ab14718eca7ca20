// The peer of fir.hs: VOLK's dot product, called once for each sample.
#include <math.h>
#include <volk/constants.h>
#include <volk/volk.h>

#include "peer.h"

// As in a built program, the results go round a buffer that stays in the cache.
enum { TAPS = 64, BLOCK = 4096 };
static _Alignas(64) float weights[TAPS], results[BLOCK];

static void prepare(const void *items, size_t count) {
  (void)items, (void)count;
  const double cutoff = 0.1, pi = acos(-1);
  for (int k = 0; k < TAPS; k++) {
    double t = k - (TAPS - 1) / 2.0;
    weights[k] = (float)(sin(2 * pi * cutoff * t) / (pi * t));
  }
}

static void pass(const void *items, size_t count, FILE *output) {
  const float *samples = items;
  for (size_t start = 0; start + TAPS <= count; start += BLOCK) {
    size_t left = count - TAPS + 1 - start, block = left < BLOCK ? left : BLOCK;
    // Naming the unaligned form saves the dispatcher's test of the addresses.
    for (size_t n = 0; n < block; n++)
      volk_32f_x2_dot_prod_32f_u(&results[n], &samples[start + n], weights, TAPS);
    if (output)
      fwrite(results, sizeof *results, block, output);
  }
}

int main(int argc, char **argv) {
  char version[64];
  snprintf(version, sizeof version, "VOLK %s", volk_version());
  return run_peer((Peer){version, sizeof(float), prepare, pass}, argc, argv);
}
