// NPP as a peer, which answers the requests that serving.py describes. Frames go from pinned memory
// to pinned memory, on a stream each for uploads, calls and downloads.
#include "npp_work.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FRAME_COUNT = 8, SLOT_COUNT = 4, MAX_PATH = 1024 };

typedef struct Slot {
  void *source, *result, *host_result;
  cudaEvent_t uploaded, computed, downloaded;
} Slot;

typedef struct Peer {
  cudaStream_t up, down;
  Slot slots[SLOT_COUNT];
  Work work;
  const Form *form;
  size_t room; // the pixels that the buffers have room for
  size_t input_bytes, output_bytes;
  char *frames;
  char loaded[MAX_PATH];
} Peer;

void insist(int status, const char *call) {
  if (status == 0)
    return;
  (void)fprintf(stderr, "status %d from %s\n", status, call);
  exit(1);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void start(Peer *peer) {
  struct cudaDeviceProp device;
  CUDA(cudaGetDeviceProperties(&device, 0));
  peer->work.context = (NppStreamContext){
      .nMultiProcessorCount = device.multiProcessorCount,
      .nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor,
      .nMaxThreadsPerBlock = device.maxThreadsPerBlock,
      .nSharedMemPerBlock = device.sharedMemPerBlock,
      .nCudaDevAttrComputeCapabilityMajor = device.major,
      .nCudaDevAttrComputeCapabilityMinor = device.minor,
      .nStreamFlags = cudaStreamNonBlocking,
  };
  CUDA(cudaStreamCreateWithFlags(&peer->up, cudaStreamNonBlocking));
  CUDA(cudaStreamCreateWithFlags(&peer->work.context.hStream, cudaStreamNonBlocking));
  CUDA(cudaStreamCreateWithFlags(&peer->down, cudaStreamNonBlocking));
  for (Slot *slot = peer->slots; slot < peer->slots + SLOT_COUNT; slot++) {
    CUDA(cudaEventCreateWithFlags(&slot->uploaded, cudaEventDisableTiming));
    CUDA(cudaEventCreateWithFlags(&slot->computed, cudaEventDisableTiming));
    CUDA(cudaEventCreateWithFlags(&slot->downloaded, cudaEventDisableTiming));
  }
  const NppLibraryVersion *version = nppGetLibVersion();
  printf("NPP %d.%d.%d on %s\n", version->major, version->minor, version->build, device.name);
}

static void renew(void **memory, size_t bytes) {
  CUDA(cudaFree(*memory));
  CUDA(cudaMalloc(memory, bytes));
}

static void renew_pinned(void **memory, size_t bytes) {
  CUDA(cudaFreeHost(*memory));
  CUDA(cudaMallocHost(memory, bytes));
}

// Pinning is slow, so the buffers suit any kind of pixel and never shrink.
static void make_room(Peer *peer, size_t pixels) {
  if (pixels <= peer->room)
    return;
  peer->room = pixels;
  for (Slot *slot = peer->slots; slot < peer->slots + SLOT_COUNT; slot++) {
    renew(&slot->source, 4 * pixels);
    renew(&slot->result, 4 * pixels);
    renew_pinned(&slot->host_result, 4 * pixels);
  }
  for (int i = 0; i < SCRATCH_COUNT; i++)
    renew(&peer->work.scratch[i], 3 * sizeof(float) * pixels + (1 << 20));
  renew_pinned((void **)&peer->frames, 4 * pixels * FRAME_COUNT);
}

// The frames are the end of the .npy file.
static void load(Peer *peer, const char *path) {
  if (strcmp(peer->loaded, path) == 0)
    return;
  size_t bytes = FRAME_COUNT * peer->input_bytes;
  FILE *file = fopen(path, "rb");
  insist(!file || fseek(file, -(long)bytes, SEEK_END) || !fread(peer->frames, bytes, 1, file) ||
             fclose(file),
         path);
  (void)snprintf(peer->loaded, sizeof peer->loaded, "%s", path);
}

static void choose(Peer *peer, const Form *form, NppiSize size, const char *path) {
  Work *work = &peer->work;
  size_t pixels = (size_t)size.width * (size_t)size.height;
  make_room(peer, pixels);
  peer->input_bytes = pixels * (size_t)form->input_bytes;
  peer->output_bytes = pixels * (size_t)(form->output_bytes * form->thirds * form->thirds) / 9;
  load(peer, path);
  for (size_t i = 0; i < sizeof work->tables / sizeof *work->tables; i++) {
    CUDA(cudaFree(work->tables[i]));
    work->tables[i] = NULL;
  }
  peer->form = form;
  work->size = size;
  work->frame = 0;
  if (form->prepare)
    form->prepare(work);
  CUDA(cudaDeviceSynchronize());
}

static void send_pass(Peer *peer) {
  cudaStream_t compute = peer->work.context.hStream;
  for (size_t frame = 0; frame < FRAME_COUNT; frame++, peer->work.frame++) {
    Slot *slot = &peer->slots[frame % SLOT_COUNT];
    CUDA(cudaEventSynchronize(slot->downloaded));
    CUDA(cudaMemcpyAsync(slot->source, peer->frames + frame * peer->input_bytes, peer->input_bytes,
                         cudaMemcpyHostToDevice, peer->up));
    CUDA(cudaEventRecord(slot->uploaded, peer->up));
    CUDA(cudaStreamWaitEvent(compute, slot->uploaded, 0));
    peer->form->run(&peer->work, slot->source, slot->result);
    CUDA(cudaEventRecord(slot->computed, compute));
    CUDA(cudaStreamWaitEvent(peer->down, slot->computed, 0));
    CUDA(cudaMemcpyAsync(slot->host_result, slot->result, peer->output_bytes,
                         cudaMemcpyDeviceToHost, peer->down));
    CUDA(cudaEventRecord(slot->downloaded, peer->down));
  }
}

static double seconds_per_frame(Peer *peer, double seconds) {
  double begin = now();
  long first = peer->work.frame;
  do
    send_pass(peer);
  while (now() - begin < seconds);
  CUDA(cudaDeviceSynchronize());
  return (now() - begin) / (double)(peer->work.frame - first);
}

static void write_last(const Peer *peer, const char *path) {
  const void *last = peer->slots[(FRAME_COUNT - 1) % SLOT_COUNT].host_result;
  FILE *file = fopen(path, "wb");
  insist(!file || !fwrite(last, peer->output_bytes, 1, file) || fclose(file), path);
}

static void answer(Peer *peer, char *request) {
  enum { VERB, WORKLOAD, FORM, WIDTH, HEIGHT, INPUT, DETAIL, FIELD_COUNT };
  const char *fields[FIELD_COUNT];
  for (int i = 0; i < FIELD_COUNT; i++) {
    fields[i] = strsep(&request, "\t\n");
    insist(!fields[i], "a short request");
  }
  const Form *form = find_form(fields[WORKLOAD], fields[FORM]);
  insist(!form, "an unknown form");
  NppiSize size = {(int)strtol(fields[WIDTH], NULL, 10), (int)strtol(fields[HEIGHT], NULL, 10)};
  choose(peer, form, size, fields[INPUT]);
  seconds_per_frame(peer, 0);
  if (strcmp(fields[VERB], "check") == 0) {
    write_last(peer, fields[DETAIL]);
    puts("0");
  } else {
    printf("%.9f\n", seconds_per_frame(peer, strtod(fields[DETAIL], NULL)));
  }
}

int main(void) {
  static Peer peer;
  char request[3 * MAX_PATH];
  start(&peer);
  while (fflush(stdout) == 0 && fgets(request, sizeof request, stdin))
    answer(&peer, request);
  return 0;
}
