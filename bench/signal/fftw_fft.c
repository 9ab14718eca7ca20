// The peer of fft.hs: FFTW in single precision, planned with FFTW_PATIENT.
#include <fftw3.h>

#include "peer.h"

// As in a built program, the results go to a buffer that stays in the cache.
enum { SIZE = 1024 };
static _Alignas(64) fftwf_complex block[SIZE], bins[SIZE];
static fftwf_plan plan;

// Planning takes seconds, so the first run keeps its plan in the file that $WISDOM names.
static void prepare(const void *items, size_t count) {
  (void)items, (void)count;
  const char *wisdom = getenv("WISDOM");
  bool is_known = wisdom && fftwf_import_wisdom_from_filename(wisdom);
  plan = fftwf_plan_dft_1d(SIZE, block, bins, FFTW_FORWARD, FFTW_PATIENT);
  if (wisdom && !is_known)
    fftwf_export_wisdom_to_filename(wisdom);
}

// A plan reads with long strides, which some machines fetch from memory so badly that it pays to
// copy each block first. $COPY asks for that.
static void pass(const void *items, size_t count, FILE *output) {
  bool copies = getenv("COPY");
  for (size_t start = 0; start + SIZE <= count; start += SIZE) {
    fftwf_complex *samples = (fftwf_complex *)items + start;
    fftwf_execute_dft(plan, copies ? memcpy(block, samples, sizeof block) : samples, bins);
    if (output)
      fwrite(bins, sizeof bins, 1, output);
  }
}

int main(int argc, char **argv) {
  return run_peer((Peer){fftwf_version, sizeof(fftwf_complex), prepare, pass}, argc, argv);
}
