// Reads columns of numbers as editors, spreadsheets and NumPy save them.
//
// A line's columns are parted by semicolons if it has one, and a decimal comma is then allowed;
// else by commas; else by spaces and tabs. Blank lines and comments after '#' are skipped. The
// first line may name the columns. If it names every field of a struct, fields are taken by name,
// and every line is parted as that one is.
#ifndef RT_IO_TEXT_READER_H
#define RT_IO_TEXT_READER_H

#include "rt/io/format.h"
#include "rt/io/numbers.h"

typedef struct hs_text_reader {
  hs_row row;
  int unit_bytes; // 2 for UTF-16
  bool is_big_endian;
  bool follows_return; // the last character was a CR
  bool has_first_row;
  int64_t line_number; // of the line being gathered, less one
  char *line;          // what has come of it
  size_t length, capacity;
  char **cells; // of that line, once it is split
  size_t cell_count, cell_capacity;
  bool has_separators; // commas or semicolons, so that its cells may be empty
  size_t *places; // the cell of each of the item's columns, if the header decides that; else NULL
  size_t header_count;
  const char *separators; // those of the first row
} hs_text_reader;

// A format's `open`, `read_plain` and `release_decoder`, over the state above.
hs_outcome hs_text_open(hs_decoder *decoder, hs_error *error);
hs_outcome hs_text_read(hs_decoder *decoder, void *items, size_t limit, size_t *count,
                        hs_error *error);
void hs_text_release(hs_decoder *decoder);

#endif
