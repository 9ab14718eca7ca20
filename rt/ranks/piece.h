// A later rank's piece of the file that rank 0 has begun, for a format that can be joined. The rank
// encodes its own items, and writes them to rank 0's temporary file.
#ifndef RT_RANKS_PIECE_H
#define RT_RANKS_PIECE_H

#include "rt/io/file_sink.h"

typedef struct hs_piece {
  hs_sink sink; // for the job
  hs_file_sink *file;
  int whole;      // rank 0's file, or -1
  int scratch;    // where a piece waits to learn its offset, or -1
  int64_t first;  // the place of its first item in the output
  int64_t offset; // in the file, of a piece that is written in place
  bool has_begun;
} hs_piece;

// `file` is this rank's own sink for the output, which gives up its file. Close the piece even
// after a failure. It must stay where it is.
bool hs_piece_open(hs_piece *piece, hs_file_sink *file, const char *whole, int64_t first,
                   hs_error *error);

// Puts the piece at `offset`, unless it is there already, and sends it on to the file system.
bool hs_piece_settle(hs_piece *piece, int64_t offset, hs_error *error);

void hs_piece_close(hs_piece *piece);

// Each rank that writes to the file calls this first.
void hs_piece_announce(int descriptor, int rank);

#endif
