#include "rt/explain/html.h"

#include "rt/explain/json.h"
#include "rt/explain/listings.h"

#include <stdlib.h>
#include <string.h>

static const unsigned char page[] = {
#include "page.html.bytes"
    0};

static const unsigned char style[] = {
#include "page.css.bytes"
    0};

static const unsigned char script[] = {
#include "page.js.bytes"
#include "page_charts.js.bytes"
#include "page_graph.js.bytes"
    0};

static bool write_cases_for(FILE *out, const hs_report *report, hs_query query) {
  hs_ladder *ladder = hs_ladder_create(report, query);
  bool is_well = ladder != NULL;
  fprintf(out, "\"%u\":[", query.devices);
  for (int i = 0; is_well && i < ladder->count; i++) {
    fputs(i ? ",\n" : "", out);
    is_well = hs_write_case_json(out, &ladder->answers[i], ladder);
  }
  fputc(']', out);
  hs_ladder_destroy(ladder);
  return is_well;
}

// By the set of devices, as a number with a bit for each, and then by size.
static bool write_cases(FILE *out, const hs_answer *answer) {
  const hs_survey *survey = &answer->query.scale->survey;
  bool is_well = true;
  for (int i = 0; i < survey->decision_count && is_well; i++) {
    fputs(i ? ",\n" : "{", out);
    is_well =
        write_cases_for(out, answer->report, (hs_query){.devices = survey->decisions[i].devices});
  }
  fputc('}', out);
  return is_well;
}

static bool write_code(FILE *out, const hs_report *report,
                       hs_excerpt (*find)(const hs_report *report, int part)) {
  for (int part = 0; part < report->part_count; part++) {
    hs_excerpt code = find(report, part);
    char *text = code.text ? strndup(code.text, code.length) : NULL;
    if (code.text && !text)
      return false;
    fputs(part ? ",\n" : "[", out);
    hs_write_json_string(out, text);
    free(text);
  }
  fputc(']', out);
  return true;
}

static bool write_data(FILE *out, const hs_answer *answer, const hs_ladder *ladder,
                       double measured) {
  const hs_report *report = answer->report;
  fprintf(out, "{\"devices\":%u,\"size\":%d,\"report\":", answer->query.devices,
          hs_scale_index(report, answer->query.scale));
  bool is_well = hs_write_json(out, answer, ladder, measured);
  fputs(",\"asked\":", out);
  is_well &= hs_write_case_json(out, answer, ladder);
  fputs(",\"cases\":", out);
  is_well &= write_cases(out, answer);
  for (int i = 0; i < ladder->count; i++) {
    fputs(i ? ",\n" : ",\"placings\":[", out);
    hs_write_placings_json(out, &ladder->answers[i]);
  }
  fputs("],\"sources\":[", out);
  for (int i = 0; i < report->outline->source_count; i++) {
    fputs(i ? ",\n[" : "[", out);
    hs_write_json_string(out, report->outline->sources[i].file);
    fputc(',', out);
    hs_write_json_string(out, report->outline->sources[i].text);
    fputc(']', out);
  }
  fputs("],\"c\":", out);
  is_well &= write_code(out, report, hs_c_listing);
  fputs(",\"opencl\":", out);
  is_well &= write_code(out, report, hs_opencl_listing);
  fputc('}', out);
  return is_well;
}

// The page has an @ where its style, its data and its script go.
bool hs_write_html(FILE *out, const hs_answer *answer, const hs_ladder *ladder, double measured) {
  bool is_well = true;
  int hole = 0;
  for (const unsigned char *at = page; *at; at++) {
    if (*at != '@')
      fputc(*at, out);
    else if (++hole == 2)
      is_well = write_data(out, answer, ladder, measured);
    else
      fputs((const char *)(hole == 1 ? style : script), out);
  }
  return is_well;
}
