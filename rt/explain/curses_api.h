// ncurses, opened only for the terminal interface, so that programs run where it is missing.
#ifndef RT_EXPLAIN_CURSES_API_H
#define RT_EXPLAIN_CURSES_API_H

#define NCURSES_NOMACROS
#include <curses.h>

// clang-format off
#define HS_CURSES_FUNCTIONS(X)                                                                     \
  X(newterm) X(endwin) X(delscreen) X(newwin) X(delwin) X(wresize) X(resizeterm) X(cbreak)         \
  X(noecho) X(keypad) X(curs_set) X(wtimeout) X(set_escdelay) X(wgetch) X(mousemask)               \
  X(mouseinterval) X(getmouse) X(has_colors) X(start_color) X(use_default_colors) X(init_pair)     \
  X(werase) X(wmove) X(waddnstr) X(wattrset) X(wrefresh) X(clearok) X(tigetstr)
// clang-format on

typedef struct hs_curses_api {
#define HS_DECLARE_CURSES(name) __typeof__(name) *(name);
  HS_CURSES_FUNCTIONS(HS_DECLARE_CURSES)
#undef HS_DECLARE_CURSES
} hs_curses_api;

// False if the library is missing.
bool hs_curses_load(hs_curses_api *api);

#endif
