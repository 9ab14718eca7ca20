#include "tests/fuzz/reading.h"

#include "rt/io/file_source.h"
#include "rt/io/formats.h"
#include "rt/io/probe.h"

#include <stdlib.h>

// More than this only makes an input slow.
enum { MOST_BYTES = 1 << 18, MOST_READS = 64 };
// No format packs more pixels into a byte. The densest is PNG: 8 of them, deflated 1032 times.
enum { MOST_PIXELS_IN_BYTE = 8 * 1032 };

// `size` is that of the whole file.
static bool is_too_large(const hs_file_source *file, size_t size) {
  const hs_layout *layout = &file->wanted;
  if (hs_layout_bytes(&file->decoder.layout) > HS_TRUSTED_BYTES)
    REQUIRE((double)layout->width * layout->height * layout->layers <=
            (double)size * MOST_PIXELS_IN_BYTE);
  return hs_layout_bytes(layout) > MOST_BYTES;
}

// Each part has an allocation of its own, with the size that a job would give it.
static hs_outcome read_parts(hs_file_source *file, size_t size, bool skips, hs_error *error) {
  const hs_item_type *item = file->decoder.item;
  hs_shape shape;
  hs_outcome outcome = file->source.next(file, &shape, error);
  if (outcome != HS_DONE || is_too_large(file, size))
    return outcome == HS_DONE ? HS_ENDED : outcome;
  if (skips)
    return hs_file_source_skip(file, 1, error);
  void *parts[HS_MAX_FILE_PARTS] = {0};
  bool is_yuv = item->kind == HS_ITEM_YUV;
  for (int part = 0; part < (is_yuv ? HS_MAX_FILE_PARTS : 1); part++) {
    size_t bytes = item->bytes;
    for (int axis = 0; axis < (is_yuv ? 2 : item->rank); axis++) {
      REQUIRE(shape.sizes[part][axis] >= 0);
      bytes *= (size_t)shape.sizes[part][axis];
    }
    parts[part] = malloc(bytes); // NOLINT(clang-analyzer-optin.portability.UnixAPI)
  }
  outcome = file->source.read(file, parts, error);
  for (int part = 0; part < HS_MAX_FILE_PARTS; part++)
    free(parts[part]);
  return outcome;
}

static hs_outcome read_plain(hs_file_source *file, size_t limit, bool skips, hs_error *error) {
  if (skips)
    return hs_file_source_skip(file, (int64_t)limit, error);
  void *items = malloc(limit * file->decoder.item->bytes);
  size_t count = 0;
  hs_outcome outcome = file->source.read_plain(file, items, limit, &count, error);
  REQUIRE(count <= limit && (count > 0) == (outcome == HS_DONE));
  free(items);
  return outcome;
}

static void read_all(hs_file_source *file, size_t size, bool may_skip) {
  hs_error error = {0};
  hs_outcome outcome = HS_DONE;
  for (size_t turn = 0; turn < MOST_READS && outcome == HS_DONE; turn++) {
    REQUIRE(file->source.remaining(file) >= -1);
    bool skips = may_skip && turn % 2 == 0;
    outcome = file->decoder.item->kind == HS_ITEM_PLAIN
                  ? read_plain(file, 1 + turn * turn, skips, &error)
                  : read_parts(file, size, skips, &error);
  }
  if (outcome == HS_BROKE)
    REQUIRE_EXPLAINED(error);
}

static hs_dimensions size_for(const hs_item_type *item, unsigned byte) {
  int count = item->kind == HS_ITEM_ARRAY ? item->rank : item->kind == HS_ITEM_YUV ? 2 : 0;
  return (hs_dimensions){count, {1 + (int32_t)(byte % 32), 1 + (int32_t)(byte / 32), 2}};
}

void read_as(const char *extension, const hs_item_type *item, Input input) {
  unsigned how = take_byte(&input);
  hs_dimensions size = size_for(item, take_byte(&input));
  hs_source_request request = {.item = item,
                               .format = how & READ_NAMED ? hs_format_named(extension) : NULL,
                               .size = how & READ_SIZED ? size : (hs_dimensions){0}};
  char name[32];
  snprintf(name, sizeof name, "input.%s", extension);
  if (how & READ_PIPE)
    fuzz_pipe(input);
  else
    request.path = fuzz_file(0, name, input);

  hs_error probe_error = {0}, error = {0};
  if (how & READ_PROBED &&
      !hs_probe_input(request.path, request.format, request.size, &(hs_probe){0}, &probe_error))
    REQUIRE_EXPLAINED(probe_error);
  hs_file_source *file = hs_file_source_open(&request, &error);
  if (file)
    read_all(file, input.size, how & READ_SKIPPING);
  else
    REQUIRE_EXPLAINED(error);
  hs_file_source_close(file);
}
