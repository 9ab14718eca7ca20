// What each key and the mouse do.
#include "rt/explain/terminal.h"

#include "rt/explain/terminal_state.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ESCAPE = 27, DELETE = 127, SPLIT_STEPS = 20, WHEEL_ROWS = 3, MOST_OPEN_ROWS = 40 };

// ---- Asking ----

// The old answer stays if there is no memory for the new.
static bool ask(browser *self, hs_query query) {
  hs_answer answer;
  hs_ladder *ladder = hs_ladder_create(self->report, query);
  if (!hs_answer_find(&answer, self->report, query) || !ladder) {
    hs_answer_release(&answer);
    hs_ladder_destroy(ladder);
    self->message = hs_say("Out of memory.");
    return false;
  }
  hs_measure_cancel(&self->measurement);
  hs_answer_release(&self->answer);
  hs_ladder_destroy(self->ladder);
  self->query = query;
  self->answer = answer;
  self->ladder = ladder;
  self->advice = hs_advice_phrase(&answer);
  self->measured = 0;
  hs_browser_turn_page(self, false);
  return true;
}

static void resize(browser *self, hs_dimensions size) {
  hs_error error = {0};
  hs_query query = self->query;
  query.scale = hs_scale_at(self->report, size, &error);
  if (query.scale)
    ask(self, query);
  else
    self->message = hs_say("At %s: %s", hs_size_phrase(size).text, error.message);
}

// Past the sizes that the report began with, each step doubles or halves.
static void step_size(browser *self, int direction) {
  int index = hs_scale_index(self->report, self->query.scale) + direction;
  hs_query query = self->query;
  if (index >= 0 && index < self->report->scale_count) {
    query.scale = self->report->scales[index];
    ask(self, query);
    return;
  }
  hs_dimensions size = query.scale->size;
  for (int i = 0; i < size.count; i++)
    size.sizes[i] = (int32_t)fmin(fmax(ldexp(size.sizes[i], direction), 1), INT32_MAX);
  resize(self, size);
}

static void switch_device(browser *self, int device) {
  hs_query query = {.scale = self->query.scale, .devices = self->query.devices ^ 1U << device};
  if (device >= hs_report_machine(self->report)->count)
    self->message = hs_say("There is no device %d.", device);
  else if (!self->report->program->opencl_source)
    self->message = hs_say("This program has nothing that another device could run.");
  else if (!query.devices)
    self->message = hs_say("One device must stay on.");
  else
    ask(self, query);
}

static void set_split(browser *self, double steps) {
  int device = hs_query_partner(self->query);
  if (device == HS_HOST)
    self->message = hs_say("A split needs a second device; a digit switches one on.");
  else
    ask(self, hs_query_with_share(self->query, device,
                                  fmin(fmax(round(steps), 0), SPLIT_STEPS) / SPLIT_STEPS));
}

static void step_split(browser *self, int direction) {
  const hs_scenario *scenario = &self->answer.scenario;
  const double *shares = self->query.is_forced ? scenario->decision.shares : scenario->shares;
  set_split(self, SPLIT_STEPS * shares[hs_query_partner(self->query)] + direction);
}

static void follow_measurement(browser *self) {
  hs_error error = {0};
  if (hs_measure_is_ready(&self->measurement) &&
      !hs_measure_finish(&self->measurement, &self->measured, &error))
    self->message = hs_say("%s", error.message);
}

static void measure(browser *self) {
  hs_error error = {0};
  if (!self->measurement.child && !hs_measure_start(&self->measurement, &self->answer, &error))
    self->message = hs_say("%s", error.message);
}

// ---- Moving ----

static void select_stream(browser *self, int stream) {
  const hs_outline *outline = self->report->outline;
  if (stream < 0 || stream >= outline->stream_count)
    return;
  for (int at = outline->streams[stream].parent; at >= 0; at = outline->streams[at].parent)
    self->is_folded[at] = false;
  self->selected = stream;
  hs_browser_turn_page(self, true);
}

// The stream in a row of the tree, or in the last if there are fewer.
static int stream_in_row(const browser *self, int row) {
  int stream = 0;
  for (; row > 0 && hs_next_in_tree(self, stream) < self->report->outline->stream_count; row--)
    stream = hs_next_in_tree(self, stream);
  return stream;
}

static void move_by(browser *self, int rows) {
  if (self->tab != DETAILS) {
    self->page_top += rows;
    return;
  }
  for (int stream = 0; stream < self->selected; stream = hs_next_in_tree(self, stream))
    rows++;
  select_stream(self, stream_in_row(self, rows));
}

static void fold(browser *self) {
  bool is_open =
      self->report->ends[self->selected] > self->selected + 1 && !self->is_folded[self->selected];
  if (is_open)
    self->is_folded[self->selected] = true;
  else
    select_stream(self, self->report->outline->streams[self->selected].parent);
}

// An empty name matches any filter.
static void find(browser *self, const char *name, int direction) {
  int count = self->report->outline->stream_count;
  for (int step = 1; step <= count; step++) {
    int stream = (self->selected + count + direction * step) % count;
    const hs_portrait *portrait = hs_portrait_at(self->report, stream);
    if (*name ? strcasestr(portrait->name, name) != NULL : portrait->kind == HS_STREAM_FILTER) {
      select_stream(self, stream);
      return;
    }
  }
  self->message = hs_say("No name holds '%s'.", name);
}

static void open_tab(browser *self, tab wanted) {
  self->tab = wanted;
  hs_browser_turn_page(self, true);
}

static void go_to_bottleneck(browser *self) {
  int part = self->answer.bottleneck.part;
  if (part >= 0)
    select_stream(self, hs_heaviest_filter(&self->answer, part));
  open_tab(self, part >= 0 ? DETAILS : MACHINE);
}

// A large graph begins with its deeper levels folded.
static void fold_deep_levels(browser *self) {
  const hs_report *report = self->report;
  int count = report->outline->stream_count, depth = 1;
  for (int rows = 0; depth < count; depth++, rows = 0) {
    for (int i = 0; i < count; i++)
      rows += report->depths[i] <= depth + 1;
    if (rows > MOST_OPEN_ROWS)
      break;
  }
  for (int i = 0; i < count; i++)
    self->is_folded[i] = report->depths[i] >= depth && report->ends[i] > i + 1;
}

// ---- Keys ----

static void finish_prompt(browser *self) {
  hs_error error = {0};
  hs_dimensions size;
  if (self->prompt == '/') {
    self->sought = *self->typed.text ? self->typed : self->sought;
    find(self, self->sought.text, 1);
  } else if (hs_parse_dimensions("a size", self->typed.text, &size, &error)) {
    resize(self, size);
  } else {
    self->message = hs_say("%s", error.message);
  }
}

static void type(browser *self, int key) {
  size_t length = strlen(self->typed.text);
  if (key == '\n' || key == KEY_ENTER)
    finish_prompt(self);
  if (key == '\n' || key == KEY_ENTER || key == ESCAPE)
    self->prompt = 0;
  else if (key == KEY_BACKSPACE || key == DELETE || key == '\b')
    self->typed.text[length - (length > 0)] = '\0';
  else if (key >= ' ' && key < DELETE)
    hs_say_more(&self->typed, "%c", key);
}

static bool is_under_mouse(const browser *self, area place) {
  int row = self->screen.mouse_row - place.row, column = self->screen.mouse_column - place.column;
  return row >= 0 && row < place.rows && column >= 0 && column < place.columns;
}

static void drag(browser *self) {
  if (self->is_dragging && self->bar.columns > 1)
    set_split(self, SPLIT_STEPS * (double)(self->screen.mouse_column - self->bar.column) /
                        (self->bar.columns - 1));
}

static void press(browser *self) {
  self->is_dragging = is_under_mouse(self, self->bar);
  drag(self);
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    if (is_under_mouse(self, self->switches[i]))
      switch_device(self, i);
  for (int i = 0; i < TAB_COUNT; i++)
    if (is_under_mouse(self, self->tabs[i]))
      open_tab(self, (tab)i);
  if (!is_under_mouse(self, self->tree))
    return;
  int stream = stream_in_row(self, self->tree_top + self->screen.mouse_row - self->tree.row);
  if (stream == self->selected && self->report->ends[stream] > stream + 1)
    self->is_folded[stream] ^= true;
  select_stream(self, stream);
}

static void roll(browser *self, int rows) {
  if (is_under_mouse(self, self->tree))
    move_by(self, rows);
  else
    self->page_top += rows;
}

static void obey_what_if(browser *self, int key) {
  if (key >= '0' && key <= '9')
    switch_device(self, key - '0');
  else if (key == '+' || key == '=' || key == '-')
    step_size(self, key == '-' ? -1 : 1);
  else if (key == '<' || key == ',' || key == '>' || key == '.')
    step_split(self, key == '<' || key == ',' ? -1 : 1);
  else if (key == 'a')
    ask(self, (hs_query){.scale = self->query.scale, .devices = self->query.devices});
  else if (key == 'm')
    measure(self);
  else if (key == HS_KEY_PRESS)
    press(self);
  else if (key == HS_KEY_DRAG)
    drag(self);
}

static void obey(browser *self, int key) {
  int page = (int)hs_larger(self->pane.rows - 1, 1);
  tab shown = self->tab == HELP ? self->tab_before_help : self->tab;
  if (key == KEY_UP || key == 'k' || key == KEY_DOWN || key == 'j')
    move_by(self, key == KEY_UP || key == 'k' ? -1 : 1);
  else if (key == KEY_HOME || key == KEY_END)
    move_by(self, (key == KEY_HOME ? -1 : 1) * (INT_MAX / 4));
  else if (key == KEY_PPAGE || key == KEY_NPAGE || key == ' ')
    self->page_top += key == KEY_PPAGE ? -page : page;
  else if (key == HS_KEY_WHEEL_UP || key == HS_KEY_WHEEL_DOWN)
    roll(self, key == HS_KEY_WHEEL_UP ? -WHEEL_ROWS : WHEEL_ROWS);
  else if (key == KEY_LEFT || key == 'h')
    fold(self);
  else if (key == KEY_RIGHT || key == 'l')
    self->is_folded[self->selected] = false;
  else if (key == 'n' || key == 'p')
    find(self, "", key == 'n' ? 1 : -1);
  else if (key == 'b')
    go_to_bottleneck(self);
  else if (key == '\t' || key == KEY_BTAB)
    open_tab(self, (shown + (key == '\t' ? 1 : TAB_COUNT - 1)) % TAB_COUNT);
  else if (key == '\n' || key == KEY_ENTER)
    open_tab(self, SOURCE);
  else if (key == ESCAPE || key == '?')
    open_tab(self, self->tab == HELP ? shown : key == '?' ? HELP : DETAILS);
  else if (key == '/' || key == 's')
    self->prompt = key;
  else
    obey_what_if(self, key);
  self->tab_before_help = shown;
  self->typed = (hs_phrase){0};
}

static void browse(browser *self) {
  fold_deep_levels(self);
  for (;;) {
    follow_measurement(self);
    hs_browser_draw(self);
    int key = hs_screen_next_key(&self->screen);
    if (key == HS_KEY_END || (key == 'q' && !self->prompt))
      return;
    if (key == HS_KEY_NONE)
      continue;
    self->message = key == HS_KEY_DRAG ? self->message : (hs_phrase){0};
    (self->prompt ? type : obey)(self, key);
  }
}

bool hs_terminal_run(hs_report *report, hs_error *error) {
  if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
    return false;
  browser self = {.report = report,
                  .is_folded = calloc((size_t)report->outline->stream_count, sizeof(bool))};
  bool is_shown = ((self.is_folded && ask(&self, report->asked)) ||
                   hs_fail(error, HS_FAILED, "out of memory")) &&
                  hs_screen_open(&self.screen);
  if (is_shown) {
    browse(&self);
    hs_measure_cancel(&self.measurement);
    hs_screen_close(&self.screen);
    printf("%s\n", hs_flags_phrase(&self.answer, true).text);
  }
  hs_answer_release(&self.answer);
  hs_ladder_destroy(self.ladder);
  free(self.is_folded);
  free(self.page);
  return is_shown;
}
