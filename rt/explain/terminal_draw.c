// The layout of the terminal interface: the verdict, the controls, the tree beside a page, and the
// flags and keys.
#include "rt/explain/terminal_state.h"

#include "rt/explain/text.h"

#include <math.h>
#include <string.h>

enum {
  FEWEST_ROWS = 14,
  FEWEST_COLUMNS = 50,
  LABEL_COLUMNS = 12,
  VERDICT_ROWS = 5, // on a narrow screen, where its lines may wrap
  WIDE_COLUMNS = 150,
  BAR_COLUMNS = 20,
  HANGING_COLUMNS = 12,
  DEEPEST_INDENT = 8
};

static int put(browser *self, int row, int column, int style, const char *text) {
  return column +
         hs_screen_put(&self->screen, row, column, self->screen.columns, style, text, strlen(text));
}

static void repeat(browser *self, int row, int column, int count, int style, const char *text) {
  for (int i = 0; i < count; i++)
    put(self, row, column + i, style, text);
}

static const char *glyph(const browser *self, const char *fine, const char *plain) {
  return self->screen.has_lines ? fine : plain;
}

// The bytes of a line that fit, up to a space if there is one.
static size_t fit(const char *text, size_t length, int columns) {
  if (length <= (size_t)columns)
    return length;
  size_t end = (size_t)columns;
  while (end > 0 && text[end] != ' ')
    end--;
  return end > (size_t)columns / 3 ? end : (size_t)columns;
}

// ---- The top ----

static int draw_verdict_line(browser *self, int row, int rows, const char *label,
                             const char *text) {
  int columns = self->screen.columns - LABEL_COLUMNS;
  put(self, row, 0, HS_BOLD, label);
  do {
    size_t length =
        fit(text, strlen(text), columns - (rows == 1 && strlen(text) > (size_t)columns ? 3 : 0));
    int taken = hs_screen_put(&self->screen, row, LABEL_COLUMNS, columns, HS_PLAIN, text, length);
    text += length + (text[length] == ' ');
    if (--rows == 0 && *text)
      put(self, row, LABEL_COLUMNS + taken, HS_PLAIN, "...");
    row++;
  } while (*text && rows > 0);
  return row;
}

// Its height stays the same, so that the controls do not move under the mouse.
static int draw_verdict(browser *self) {
  int rows = self->screen.columns < WIDE_COLUMNS ? VERDICT_ROWS : VERDICT_ROWS - 1;
  int row =
      draw_verdict_line(self, 0, rows - 3, "Throughput", hs_throughput_phrase(&self->answer).text);
  row = draw_verdict_line(self, row, rows - row - 2, "Bottleneck",
                          hs_bottleneck_phrase(&self->answer).text);
  draw_verdict_line(self, row, rows - row, "To change", self->advice.text);
  return rows;
}

static void draw_bar(browser *self, int row, int column) {
  int device = hs_query_partner(self->query);
  self->bar = (area){0};
  if (device == HS_HOST)
    return;
  const hs_decision *decision = &self->answer.scenario.decision;
  const double *shares =
      decision->way == HS_PLACED ? self->answer.scenario.shares : decision->shares;
  hs_phrase share = hs_say(" %s %.0f%% %s", hs_device_name(device), 100 * shares[device],
                           self->query.is_forced ? "fixed" : "auto");
  int columns =
      (int)hs_smaller(BAR_COLUMNS, self->screen.columns - column - (int)sizeof " cl0 100% fixed");
  columns = columns < 4 ? 0 : columns;
  int filled = (int)lround(shares[device] * columns);
  self->bar = (area){row, column, 1, columns};
  repeat(self, row, column, filled, HS_DEVICE_COLOUR, glyph(self, "█", "#"));
  repeat(self, row, column + filled, columns - filled, HS_CPU_COLOUR, glyph(self, "░", "-"));
  put(self, row, column + columns, HS_BOLD, share.text);
}

static void draw_controls(browser *self, int row) {
  int column = put(self, row, 0, HS_DIM, self->report->has_plain_items ? "batch " : "size ");
  column = put(self, row, column, HS_BOLD, hs_size_phrase(self->query.scale->size).text);
  column = (int)hs_larger(column + 1, (int)sizeof "size 1920x1080");
  const hs_machine *machine = hs_report_machine(self->report);
  for (int i = 0; i < machine->count; i++) {
    bool is_on = self->query.devices >> i & 1;
    int start = column;
    column = put(self, row, column,
                 !is_on ? HS_DIM
                 : i    ? HS_DEVICE_COLOUR
                        : HS_CPU_COLOUR,
                 hs_say("%d[%c]%s ", i, is_on ? 'x' : ' ', hs_device_name(i)).text);
    self->switches[i] = (area){row, start, 1, column - start};
  }
  draw_bar(self, row, column + 1);
}

static void draw_tabs(browser *self, int row, int column) {
  static const char *const names[] = {" Details ", " Source ", " C ", " OpenCL ", " Machine "};
  repeat(self, row, 0, self->screen.columns, HS_DIM, glyph(self, "─", "-"));
  hs_screen_put(&self->screen, row, 1, column - 2, HS_BOLD,
                hs_say(" %s ", self->tree.columns
                                   ? "Graph"
                                   : hs_portrait_at(self->report, self->selected)->name)
                    .text,
                sizeof(hs_phrase));
  for (int i = 0; i < TAB_COUNT; i++) {
    self->tabs[i] = (area){row, column, 1, (int)strlen(names[i])};
    column = put(self, row, column, (tab)i == self->tab ? HS_REVERSE : HS_PLAIN, names[i]);
  }
}

// ---- The tree ----

static int colour_of(const browser *self, int part) {
  double on_cpu = hs_part_shares(&self->answer, part)[HS_HOST];
  return hs_part_is_serial(self->report, part) ? HS_SERIAL_COLOUR
         : on_cpu == 0                         ? HS_DEVICE_COLOUR
         : on_cpu < 1                          ? HS_SHARED_COLOUR
                                               : HS_CPU_COLOUR;
}

static void draw_place(browser *self, int row, int column, int stream, int style) {
  static const char *const places[] = {[HS_CPU_COLOUR] = "cpu",
                                       [HS_DEVICE_COLOUR] = "gpu",
                                       [HS_SHARED_COLOUR] = "both",
                                       [HS_SERIAL_COLOUR] = "serial"};
  int part = hs_longest_part(&self->answer, stream), filters = 0;
  if (part >= 0) {
    int colour = colour_of(self, part);
    put(self, row, column, style | colour,
        hs_say("%4d %-6s", self->answer.numbers[part], places[colour]).text);
    return;
  }
  for (int i = stream; i < self->report->ends[stream]; i++)
    filters += hs_portrait_at(self->report, i)->kind == HS_STREAM_FILTER;
  hs_stream_kind kind = hs_portrait_at(self->report, stream)->kind;
  put(self, row, column, style | HS_DIM,
      self->is_folded[stream]          ? hs_say("%4d inside", filters).text
      : kind == HS_STREAM_SPLITJOIN    ? "     split"
      : kind == HS_STREAM_FEEDBACKLOOP ? "     loop"
                                       : "");
}

static void draw_stream(browser *self, int row, int stream) {
  const hs_portrait *portrait = hs_portrait_at(self->report, stream);
  int style = stream == self->selected ? HS_REVERSE : HS_PLAIN;
  int place = self->tree.columns - (int)sizeof "1234 serial";
  const char *mark = portrait->kind == HS_STREAM_FILTER ? " "
                     : self->is_folded[stream]          ? glyph(self, "▸", "+")
                                                        : glyph(self, "▾", "-");
  repeat(self, row, 0, self->tree.columns, style, " ");
  hs_phrase name = hs_say("%*s%s %s", (int)hs_smaller(self->report->depths[stream], DEEPEST_INDENT),
                          "", mark, portrait->name);
  hs_screen_put(&self->screen, row, 0, place, style | (*mark == ' ' ? 0 : HS_BOLD), name.text,
                sizeof name);
  draw_place(self, row, place, stream, style);
}

static void draw_tree(browser *self) {
  const area *tree = &self->tree;
  int count = self->report->outline->stream_count, position = 0, rows = 0;
  for (int stream = 0; stream < count; stream = hs_next_in_tree(self, stream), rows++)
    position += stream < self->selected;
  self->tree_top =
      (int)hs_larger(hs_smaller(self->tree_top, hs_smaller(position, rows - tree->rows)),
                     hs_larger(position - tree->rows + 1, 0));
  for (int stream = 0, row = -self->tree_top; stream < count && row < tree->rows;
       stream = hs_next_in_tree(self, stream), row++)
    if (row >= 0)
      draw_stream(self, tree->row + row, stream);
  int thumb = rows > tree->rows && rows > 1 ? position * (tree->rows - 1) / (rows - 1) : -1;
  for (int row = 0; row < tree->rows; row++)
    put(self, tree->row + row, tree->columns, row == thumb ? HS_BOLD : HS_DIM,
        row == thumb ? glyph(self, "┃", "#") : glyph(self, "│", "|"));
}

// ---- The page ----

static int style_of(const browser *self, const char *line) {
  const char *words = line + strspn(line, " ");
  if (self->tab == SOURCE)
    return *line == '>' ? HS_BOLD : *line == '!' || *line == '~' ? HS_SERIAL_COLOUR : HS_PLAIN;
  if (hs_shows_code(self))
    return strncmp(words, "//", 2) == 0 ? HS_CPU_COLOUR : HS_PLAIN;
  bool is_warning = strncmp(words, "not ", 4) == 0 || strncmp(words, "partly ", 7) == 0;
  return words == line ? HS_BOLD : is_warning ? HS_SERIAL_COLOUR : HS_PLAIN;
}

// Returns the rows of the whole page. Those in sight are drawn if `draws`.
static int lay_out_page(browser *self, bool draws) {
  const area *pane = &self->pane;
  int row = 0;
  for (const char *line = self->page ? self->page + strspn(self->page, "\n") : ""; *line;) {
    size_t left = strcspn(line, "\n");
    int style = style_of(self, line), indent = 0;
    bool has_label = left > HANGING_COLUMNS && strncmp(line + HANGING_COLUMNS - 2, "  ", 2) == 0;
    do {
      int columns = pane->columns - indent, at = row++ - self->page_top;
      size_t length = self->tab == SOURCE ? left : fit(line, left, columns);
      if (draws && at >= 0 && at < pane->rows)
        hs_screen_put(&self->screen, pane->row + at, pane->column + indent, columns, style, line,
                      length);
      length += length < left && line[length] == ' ';
      line += length;
      left -= length;
      indent = has_label ? HANGING_COLUMNS : 4;
    } while (left > 0);
    line += *line == '\n';
  }
  return row;
}

static void draw_page(browser *self) {
  const area *pane = &self->pane;
  int rows = lay_out_page(self, false);
  self->page_top = (int)hs_larger(hs_smaller(self->page_top, rows - pane->rows), 0);
  lay_out_page(self, true);
  int below = rows - self->page_top - pane->rows, row = pane->row + pane->rows;
  repeat(self, row, 0, self->screen.columns, HS_DIM, glyph(self, "─", "-"));
  hs_phrase more = hs_say(" %d more: PgDn ", below);
  if (below > 0)
    put(self, row, self->screen.columns - 1 - (int)strlen(more.text), HS_PLAIN, more.text);
}

// ---- The bottom ----

static void draw_status(browser *self, int row) {
  if (self->measurement.child) {
    put(self, row, 1, HS_SERIAL_COLOUR, " Building and measuring... ");
  } else if (self->measured > 0) {
    put(self, row, put(self, row, 1, HS_BOLD, " Measured "), HS_PLAIN,
        hs_say("%s ", hs_measured_phrase(&self->answer, self->measured).text).text);
  }
  put(self, row + 1, 0, HS_BOLD, "Flags");
  put(self, row + 1, (int)sizeof "Flags", HS_PLAIN, hs_flags_phrase(&self->answer, true).text);
  if (self->prompt) {
    int column = put(self, row + 2, 0, HS_BOLD, self->prompt == '/' ? "Find: " : "Size: ");
    put(self, row + 2, put(self, row + 2, column, HS_PLAIN, self->typed.text), HS_REVERSE, " ");
  } else if (*self->message.text) {
    put(self, row + 2, 0, HS_SERIAL_COLOUR, self->message.text);
  } else {
    put(self, row + 2, 0, HS_DIM,
        "? help  Tab view  +- size  0-9 device  <> split  a auto  m measure  q quit");
  }
}

void hs_browser_draw(browser *self) {
  hs_screen *screen = &self->screen;
  hs_screen_begin(screen);
  if (screen->rows < FEWEST_ROWS || screen->columns < FEWEST_COLUMNS) {
    put(self, 0, 0, HS_PLAIN, "Too small; q quits.");
    hs_screen_show(screen);
    return;
  }
  int row = draw_verdict(self);
  draw_controls(self, row++);
  int tree = (int)hs_smaller(hs_larger(screen->columns * 3 / 8, 24), 48);
  bool has_tree = self->tab == DETAILS || screen->columns >= WIDE_COLUMNS;
  self->tree = (area){row + 1, 0, screen->rows - row - 4, has_tree ? tree : 0};
  int left = has_tree ? tree + 2 : 0;
  self->pane = (area){row + 1, left, self->tree.rows, screen->columns - left};
  draw_tabs(self, row, (int)hs_smaller(tree + 1, screen->columns - 38));
  if (has_tree)
    draw_tree(self);
  draw_page(self);
  draw_status(self, screen->rows - 3);
  hs_screen_show(screen);
}
