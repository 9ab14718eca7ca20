#include "rt/ranks/piece.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// One item, in either form.
typedef struct Item {
  const hs_shape *shape;
  const void *const *parts;
  const void *plain;
} Item;

static bool fail(const hs_piece *piece, hs_error *error) {
  return hs_fail(error, HS_FAILED, "cannot write %s: %s", piece->file->encoder.output.name,
                 strerror(errno));
}

static bool divert(const hs_piece *piece, int descriptor, hs_error *error) {
  if (descriptor < 0)
    return fail(piece, error);
  hs_output_divert(&piece->file->encoder.output, descriptor);
  return true;
}

static bool encode(const hs_piece *piece, Item item, hs_error *error) {
  const hs_sink *sink = &piece->file->sink;
  return (item.shape ? sink->write(sink->self, item.shape, item.parts, error)
                     : sink->write_plain(sink->self, item.plain, 1, error)) == HS_DONE;
}

// The first item is encoded twice into nothing. That takes the encoder past the header, and tells
// how long the header and an item are.
static bool begin(hs_piece *piece, Item item, hs_error *error) {
  hs_encoder *encoder = &piece->file->encoder;
  piece->has_begun = true;
  if (!encode(piece, item, error))
    return false;
  int64_t first_end = encoder->output.written;
  if (!encode(piece, item, error))
    return false;
  piece->offset = first_end + (piece->first - 1) * (encoder->output.written - first_end);
  encoder->count = piece->first;
  encoder->clipped = 0;
  if (piece->scratch >= 0)
    return divert(piece, fcntl(piece->scratch, F_DUPFD_CLOEXEC, 0), error);
  return lseek(piece->whole, piece->offset, SEEK_SET) < 0
             ? fail(piece, error)
             : divert(piece, fcntl(piece->whole, F_DUPFD_CLOEXEC, 0), error);
}

static hs_outcome write_item(void *self, const hs_shape *shape, const void *const *parts,
                             hs_error *error) {
  hs_piece *piece = self;
  if (!piece->has_begun && !begin(piece, (Item){.shape = shape, .parts = parts}, error))
    return HS_BROKE;
  return piece->file->sink.write(piece->file, shape, parts, error);
}

static hs_outcome write_plain(void *self, const void *items, size_t count, hs_error *error) {
  hs_piece *piece = self;
  if (count && !piece->has_begun && !begin(piece, (Item){.plain = items}, error))
    return HS_BROKE;
  return piece->file->sink.write_plain(piece->file, items, count, error);
}

// An NFS client may write back whole pages, a neighbour's bytes included, unless it holds a lock on
// part of the file. Any part will do.
void hs_piece_announce(int descriptor, int rank) {
  fcntl(descriptor, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK, .l_start = rank, .l_len = 1});
}

bool hs_piece_open(hs_piece *piece, hs_file_sink *file, const char *whole, int64_t first,
                   hs_error *error) {
  const hs_byte_output *output = &file->encoder.output;
  *piece = (hs_piece){.sink = {piece, write_item, write_plain},
                      .file = file,
                      .whole = open(whole, O_WRONLY | O_CLOEXEC),
                      .scratch = -1,
                      .first = first};
  if (piece->whole < 0)
    return fail(piece, error);
  if (file->encoder.joining == HS_JOINS_AT_END) {
    piece->scratch = hs_open_scratch(output, output->name, error);
    if (piece->scratch < 0)
      return false;
  }
  return divert(piece, open("/dev/null", O_WRONLY | O_CLOEXEC), error);
}

static bool copy(const hs_piece *piece, int64_t offset, char *block, size_t block_bytes) {
  for (int64_t done = 0; done < piece->file->encoder.output.written;) {
    errno = EIO; // for a file that is too short
    ssize_t count = pread(piece->scratch, block, block_bytes, done);
    if (count > 0)
      count = pwrite(piece->whole, block, (size_t)count, offset + done);
    if (count <= 0)
      return false;
    done += count;
  }
  return true;
}

// A network file system sends the data on, and reports its failures, when the file is closed.
bool hs_piece_settle(hs_piece *piece, int64_t offset, hs_error *error) {
  enum { BLOCK_BYTES = 1 << 20 };
  if (piece->scratch >= 0) {
    char *block = malloc(BLOCK_BYTES);
    bool is_copied = (block && copy(piece, offset, block, BLOCK_BYTES)) || fail(piece, error);
    free(block);
    if (!is_copied)
      return false;
  }
  int whole = piece->whole;
  piece->whole = -1;
  return close(whole) == 0 || fail(piece, error);
}

void hs_piece_close(hs_piece *piece) {
  if (piece->file && piece->whole >= 0)
    close(piece->whole);
  if (piece->file && piece->scratch >= 0)
    close(piece->scratch);
  piece->file = NULL;
}
