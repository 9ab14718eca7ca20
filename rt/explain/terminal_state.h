// The state of the terminal interface, which terminal.c changes and terminal_draw.c shows.
#ifndef RT_EXPLAIN_TERMINAL_STATE_H
#define RT_EXPLAIN_TERMINAL_STATE_H

#include "rt/explain/measure.h"
#include "rt/explain/screen.h"

typedef enum tab { DETAILS, SOURCE, C_CODE, OPENCL_CODE, MACHINE, TAB_COUNT, HELP } tab;

// Where something was last drawn, for the mouse.
typedef struct area {
  int row, column, rows, columns;
} area;

typedef struct browser {
  hs_screen screen;
  hs_report *report;
  hs_query query;
  hs_answer answer;
  hs_ladder *ladder;
  hs_phrase advice; // which takes a moment to find

  int selected, tree_top; // a stream, and the first row in sight
  bool *is_folded;        // for each stream
  tab tab, tab_before_help;
  char *page; // the tab's text
  int page_top;

  hs_measurement measurement;
  double measured; // for the present query, or 0
  hs_phrase message;
  int prompt; // the key that began it, or 0
  hs_phrase typed, sought;

  area tree, pane, bar, tabs[TAB_COUNT], switches[HS_MAX_DEVICES];
  bool is_dragging;
} browser;

static inline bool hs_shows_code(const browser *self) {
  return self->tab == SOURCE || self->tab == C_CODE || self->tab == OPENCL_CODE;
}

// The stream in the tree's next row, or their count after the last.
static inline int hs_next_in_tree(const browser *self, int stream) {
  return self->is_folded[stream] ? self->report->ends[stream] : stream + 1;
}

// Makes `page` anew for the tab and the selection. With `is_fresh`, it also chooses `page_top`.
void hs_browser_turn_page(browser *self, bool is_fresh);
// It keeps `tree_top` and `page_top` within bounds.
void hs_browser_draw(browser *self);

#endif
