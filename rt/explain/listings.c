#include "rt/explain/listings.h"

#include "rt/explain/answer.h"

#include <string.h>

const char *hs_source_listing(const hs_report *report, const char *file) {
  for (int i = 0; file && i < report->outline->source_count; i++)
    if (strcmp(report->outline->sources[i].file, file) == 0)
      return report->outline->sources[i].text;
  return NULL;
}

hs_excerpt hs_c_listing(const hs_report *report, int part) {
  const hs_outline *outline = report->outline;
  const char *text = !outline->source_count ? NULL
                     : hs_part_is_serial(report, part)
                         ? outline->actor_code[part - report->program->segment_count]
                         : outline->segment_code[part];
  text = text ? text + strspn(text, "\n") : NULL;
  return (hs_excerpt){text, text ? strlen(text) : 0};
}

// A segment's kernels follow the struct of its scalars, and end with a brace in the first column.
hs_excerpt hs_opencl_listing(const hs_report *report, int part) {
  const char *source = report->program->opencl_source;
  if (!source || hs_part_is_serial(report, part))
    return (hs_excerpt){0};
  const hs_segment *segment = report->program->segments[part];
  const char *start = strstr(source, hs_say("struct scalars%d {", part).text);
  const char *last =
      start ? strstr(start, hs_say("%s(", segment->stages[segment->stage_count - 1].kernel).text)
            : NULL;
  const char *end = last ? strstr(last, "\n}\n") : NULL;
  return end ? (hs_excerpt){start, (size_t)(end + 3 - start)} : (hs_excerpt){0};
}
