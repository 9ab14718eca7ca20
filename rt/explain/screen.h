// The terminal, taken over: drawing, keys and the mouse. It is given back on any exit that a
// process can see coming. There is one at a time, since signal handlers need it.
#ifndef RT_EXPLAIN_SCREEN_H
#define RT_EXPLAIN_SCREEN_H

#include "rt/explain/curses_api.h"

typedef struct hs_screen {
  hs_curses_api curses;
  SCREEN *terminal;
  WINDOW *window;
  int rows, columns;
  bool has_lines; // it can show box-drawing characters
  bool has_mouse;
  int mouse_row, mouse_column;
} hs_screen;

// A colour, and any of the three last.
enum {
  HS_PLAIN,
  HS_CPU_COLOUR,
  HS_DEVICE_COLOUR,
  HS_SHARED_COLOUR,
  HS_SERIAL_COLOUR,
  HS_BOLD = 16,
  HS_DIM = 32,
  HS_REVERSE = 64
};

// Beside characters and the KEY_ codes of ncurses.
enum {
  HS_KEY_NONE = -1, // a moment has passed, or the size has changed
  HS_KEY_END = -2,  // a signal asks to end, or the terminal has gone
  HS_KEY_PRESS = -3,
  HS_KEY_DRAG = -4,
  HS_KEY_WHEEL_UP = -5,
  HS_KEY_WHEEL_DOWN = -6
};

// False, with the terminal untouched, if ncurses is missing or cannot drive it.
bool hs_screen_open(hs_screen *screen);
// If a signal asked to end, that signal then takes its course.
void hs_screen_close(hs_screen *screen);

int hs_screen_next_key(hs_screen *screen);

void hs_screen_begin(hs_screen *screen);
// Writes up to `length` bytes of a line within `width` columns, and returns the columns taken.
// What cannot be shown becomes '?'.
int hs_screen_put(hs_screen *screen, int row, int column, int width, int style, const char *text,
                  size_t length);
void hs_screen_show(hs_screen *screen);

#endif
