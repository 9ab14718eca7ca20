#include "rt/engine/direct.h"

#include "rt/engine/buffer.h"
#include "rt/engine/context.h"
#include "rt/engine/survey.h"

enum { MOST_ARRAYS = 16, MOST_OPERATIONS = 8192, MOST_FETCHED_BYTES = 4096 };

// A large array must already be here, or the host might wait long for a few of its elements.
static bool is_at_hand(const hs_buffer *buffer, hs_access access) {
  return !buffer || buffer->bytes <= MOST_FETCHED_BYTES ||
         (access == HS_READ ? buffer->readable : buffer->writable);
}

bool hs_is_direct(const hs_context *context, const hs_segment *segment, int32_t extent,
                  const hs_array_argument *arrays, const hs_scalar *scalars) {
  if (segment->stage_count > 1 || segment->array_count > MOST_ARRAYS ||
      (segment->siting != HS_ANYWHERE && context->platform.allowed != 1U << HS_HOST) ||
      context->platform.is_forced || !(context->platform.allowed >> HS_HOST & 1) ||
      extent * segment->stages->measure(scalars).operations > MOST_OPERATIONS)
    return false;
  for (int i = 0; i < segment->array_count; i++)
    if (!is_at_hand(*arrays[i].buffer, segment->arrays[i].access))
      return false;
  return true;
}

bool hs_launch_directly(hs_context *context, const hs_segment *segment, int32_t extent,
                        const hs_array_argument *arrays, const hs_scalar *scalars) {
  hs_view views[MOST_ARRAYS];
  for (int i = 0; i < segment->array_count; i++) {
    void *data = segment->arrays[i].access == HS_READ
                     ? (void *)hs_buffer_read(context, *arrays[i].buffer)
                     : hs_buffer_write(context, arrays[i].buffer);
    if (!data)
      return false;
    views[i] = (hs_view){.data = data, .row_mask = -1};
  }
  const hs_survey *survey = context->job->settings.survey;
  if (survey && segment->id >= 0) {
    const hs_stage *stage = segment->stages;
    hs_survey_note_tiny_launch(context, extent * stage->measure(scalars).operations / stage->lanes);
    if (survey->is_dry)
      return true;
  }
  int site = segment->stages->run(views, scalars, 0, extent, (hs_lookahead){0});
  if (site)
    hs_fault(context, site);
  return !site;
}
