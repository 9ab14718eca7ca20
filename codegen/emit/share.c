// Sharing of kernels. A segment takes all that is particular to its filter as arguments, so the
// instances of one filter often come out as the same text, which then need be compiled only once.
#include "codegen/emit/emit.h"

#include <string.h>

void share_segments(Module *module) {
  LIST(const char *) texts = {0};
  int distinct = 0;
  FOR_EACH(segment, module->segments) {
    Writer out = {.arena = module->arena};
    segment->id = 0;
    emit_segment(module, &out, segment, WHOLE_PROGRAM);
    segment->listing = writer_text(&out);
    int id = 0;
    while (id < texts.count && strcmp(texts.items[id], segment->listing) != 0)
      id++;
    segment->id = id;
    if (id < texts.count)
      continue;
    APPEND(module->arena, texts, segment->listing);
    module->segments.items[distinct++] = segment;
  }
  module->segments.count = distinct;
}
