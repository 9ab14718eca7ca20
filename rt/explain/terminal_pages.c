// The text of each of the terminal interface's tabs.
#include "rt/explain/terminal_state.h"

#include "rt/explain/listings.h"
#include "rt/explain/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_COSTLIEST = 12, LINES_ABOVE = 2 };

static const char help[] =
    "Moving\n"
    "  up, down     choose a filter, or scroll code; also k and j\n"
    "  left, right  fold and unfold; also h and l\n"
    "  n, p         the next or previous filter, from any tab\n"
    "  b, /         go to the bottleneck; find a name\n"
    "  Tab          the next tab; Enter opens the source, and Esc goes back\n"
    "  PgUp, PgDn   scroll the page; Home and End go to the ends\n"
    "What if\n"
    "  +, -, s      a larger or smaller input; type a size\n"
    "  0 to 9       switch a device on or off\n"
    "  <, >         move the split; the mouse drags it too\n"
    "  a            give the split back to the planner\n"
    "  m            measure this choice for real, on made-up items\n"
    "  q            leave, printing the flags for this choice\n";

static const char *const no_listing =
    "This program holds no such text; `hsc --explain` shows it.\n";

static bool is_within(const browser *self, int part) {
  for (int at = 0, stream; (stream = hs_part_next_filter(&self->answer, part, &at)) >= 0;)
    if (stream >= self->selected && stream < self->report->ends[self->selected])
      return true;
  return false;
}

static void write_costliest(FILE *out, const browser *self) {
  const hs_answer *answer = &self->answer;
  int parts[MOST_COSTLIEST + 1], count = 0;
  for (int i = 0; i < answer->shown_count; i++) {
    int part = answer->shown[i], place = count;
    if (!is_within(self, part))
      continue;
    for (; place > 0 && hs_part_seconds(answer, parts[place - 1]) < hs_part_seconds(answer, part);
         place--)
      parts[place] = parts[place - 1];
    parts[place] = part;
    count += count < MOST_COSTLIEST;
  }
  fputs("\nIts costliest segments\n", out);
  for (int i = 0; i < count; i++)
    fprintf(out, "  %-9s %s, on %s\n", hs_time_phrase(hs_part_seconds(answer, parts[i])).text,
            hs_part_name(answer, parts[i]).text,
            hs_shares_phrase(hs_part_shares(answer, parts[i])).text);
}

static void write_details(FILE *out, const browser *self) {
  hs_write_stream_text(out, &self->answer, self->selected);
  if (hs_portrait_at(self->report, self->selected)->kind != HS_STREAM_FILTER)
    write_costliest(out, self);
  for (int at = 0, part; (part = hs_filter_next_part(&self->answer, self->selected, &at)) >= 0;)
    hs_write_part_text(out, &self->answer, self->ladder, part);
}

static void write_source(FILE *out, const browser *self) {
  const hs_portrait *stream = hs_portrait_at(self->report, self->selected);
  const char *text = hs_source_listing(self->report, stream->line.file);
  if (!text)
    fputs(no_listing, out);
  for (int number = 1; text && *text; number++) {
    char mark = number == stream->line.number ? '>' : ' ';
    for (int i = 0; i < stream->divergent_count; i++)
      if (stream->divergent[i].number == number &&
          !strcmp(stream->divergent[i].file, stream->line.file))
        mark = '~';
    for (const hs_obstacle *at = stream->obstacles; at < stream->obstacles + stream->obstacle_count;
         at++)
      if (at->line.number == number && !strcmp(at->line.file, stream->line.file))
        mark = '!';
    size_t length = strcspn(text, "\n");
    fprintf(out, "%c%4d  %.*s\n", mark, number, (int)length, text);
    text += length + (text[length] == '\n');
  }
}

static void write_code(FILE *out, const browser *self) {
  bool has_any = false;
  for (int at = 0, part; (part = hs_filter_next_part(&self->answer, self->selected, &at)) >= 0;) {
    hs_excerpt code = (self->tab == C_CODE ? hs_c_listing : hs_opencl_listing)(self->report, part);
    if (code.text)
      fwrite(code.text, 1, code.length, out);
    has_any |= code.text != NULL;
  }
  if (has_any)
    return;
  fputs(hs_portrait_at(self->report, self->selected)->kind != HS_STREAM_FILTER
            ? "Only a filter has code; n goes to the next.\n"
        : self->tab == OPENCL_CODE ? "It has no kernel; Details says why.\n"
                                   : no_listing,
        out);
}

void hs_browser_turn_page(browser *self, bool is_fresh) {
  free(self->page);
  self->page = NULL;
  size_t length = 0;
  FILE *out = open_memstream(&self->page, &length);
  if (!out)
    return;
  if (self->tab == DETAILS)
    write_details(out, self);
  else if (self->tab == SOURCE)
    write_source(out, self);
  else if (self->tab == MACHINE)
    hs_write_machine_text(out, &self->answer, self->ladder);
  else if (self->tab == HELP)
    fputs(help, out);
  else
    write_code(out, self);
  fclose(out);
  if (is_fresh)
    self->page_top =
        self->tab == SOURCE
            ? hs_portrait_at(self->report, self->selected)->line.number - 1 - LINES_ABOVE
            : 0;
}
