#include "rt/explain/screen.h"

#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

enum { TICK_MILLISECONDS = 100, ESCAPE_MILLISECONDS = 40, TAB_COLUMNS = 4 };

// ncurses asks for clicks alone. This adds movement while a button is down.
static const char begin_dragging[] = "\033[?1002h", end_dragging[] = "\033[?1002l";
// All that a handler can do for a process that is about to die.
static const char last_words[] = "\033[?1002l\033[?1000l\033[?1006l\033[0m\033[?1l\033>"
                                 "\033[?25h\033[?1049l";

static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
enum {
  ENDING_COUNT = sizeof endings / sizeof *endings,
  FAULT_COUNT = sizeof faults / sizeof *faults
};

static volatile sig_atomic_t ending, has_resumed;
static struct termios usual_mode;

static void send(const char *sequence) {
  ssize_t written = write(STDOUT_FILENO, sequence, strlen(sequence));
  (void)written; // the terminal may have gone
}

static void die_tidily(int number) {
  send(last_words);
  tcsetattr(STDIN_FILENO, TCSANOW, &usual_mode);
  signal(number, SIG_DFL);
  raise(number);
}

// A second signal means that the first was not heeded, as during a long survey.
static void ask_to_end(int number) {
  if (ending)
    die_tidily(number);
  ending = number;
}

static void note_resuming(int number) {
  has_resumed = number;
}

static void handle_signals(bool is_open) {
  struct sigaction action = {.sa_handler = is_open ? ask_to_end : SIG_DFL};
  for (int i = 0; i < ENDING_COUNT; i++)
    sigaction(endings[i], &action, NULL);
  action.sa_handler = is_open ? die_tidily : SIG_DFL;
  for (int i = 0; i < FAULT_COUNT; i++)
    sigaction(faults[i], &action, NULL);
  action =
      (struct sigaction){.sa_handler = is_open ? note_resuming : SIG_DFL, .sa_flags = SA_RESTART};
  sigaction(SIGCONT, &action, NULL);
}

static void follow_size(hs_screen *screen) {
  struct winsize size;
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0 || size.ws_col == 0)
    size = (struct winsize){.ws_row = 24, .ws_col = 80};
  if (size.ws_row == screen->rows && size.ws_col == screen->columns)
    return;
  screen->rows = size.ws_row;
  screen->columns = size.ws_col;
  screen->curses.resizeterm(screen->rows, screen->columns);
  screen->curses.wresize(screen->window, screen->rows, screen->columns);
  screen->curses.clearok(screen->window, TRUE);
}

static void choose_colours(const hs_curses_api *curses) {
  const char *no_colour = getenv("NO_COLOR");
  if ((no_colour && *no_colour) || !curses->has_colors())
    return;
  curses->start_color();
  curses->use_default_colors();
  curses->init_pair(HS_CPU_COLOUR, COLOR_CYAN, -1);
  curses->init_pair(HS_DEVICE_COLOUR, COLOR_GREEN, -1);
  curses->init_pair(HS_SHARED_COLOUR, COLOR_MAGENTA, -1);
  curses->init_pair(HS_SERIAL_COLOUR, COLOR_YELLOW, -1);
}

bool hs_screen_open(hs_screen *screen) {
  *screen = (hs_screen){0};
  const hs_curses_api *curses = &screen->curses;
  if (!hs_curses_load(&screen->curses) || tcgetattr(STDIN_FILENO, &usual_mode) != 0)
    return false;
  setlocale(LC_CTYPE, "");
  screen->has_lines = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
  handle_signals(true);
  screen->terminal = curses->newterm(NULL, stdout, stdin);
  if (screen->terminal && curses->tigetstr("cup"))
    screen->window = curses->newwin(0, 0, 0, 0);
  if (!screen->window) {
    hs_screen_close(screen);
    return false;
  }
  curses->cbreak();
  curses->noecho();
  curses->curs_set(0);
  curses->keypad(screen->window, TRUE);
  curses->wtimeout(screen->window, TICK_MILLISECONDS);
  curses->set_escdelay(ESCAPE_MILLISECONDS);
  curses->mouseinterval(0);
  screen->has_mouse = curses->mousemask(ALL_MOUSE_EVENTS | REPORT_MOUSE_POSITION, NULL) != 0;
  if (screen->has_mouse)
    send(begin_dragging);
  choose_colours(curses);
  follow_size(screen);
  return true;
}

void hs_screen_close(hs_screen *screen) {
  if (screen->window) {
    send(end_dragging);
    screen->curses.delwin(screen->window);
  }
  if (screen->terminal) {
    screen->curses.endwin();
    screen->curses.delscreen(screen->terminal);
  }
  handle_signals(false);
  if (ending)
    raise(ending);
}

static int read_mouse(hs_screen *screen) {
  MEVENT event;
  if (screen->curses.getmouse(&event) != OK)
    return HS_KEY_NONE;
  screen->mouse_row = event.y;
  screen->mouse_column = event.x;
  return event.bstate & BUTTON4_PRESSED                       ? HS_KEY_WHEEL_UP
         : event.bstate & BUTTON5_PRESSED                     ? HS_KEY_WHEEL_DOWN
         : event.bstate & (BUTTON1_PRESSED | BUTTON1_CLICKED) ? HS_KEY_PRESS
                                                              : HS_KEY_DRAG;
}

int hs_screen_next_key(hs_screen *screen) {
  // After Ctrl-Z, ncurses restores only the modes that it set.
  if (has_resumed && screen->has_mouse) {
    has_resumed = 0;
    send(begin_dragging);
  }
  int key = ending ? ERR : screen->curses.wgetch(screen->window);
  struct pollfd state = {.fd = STDIN_FILENO};
  if (ending || (key == ERR && poll(&state, 1, 0) == 1))
    return HS_KEY_END;
  return key == KEY_MOUSE                  ? read_mouse(screen)
         : key == ERR || key == KEY_RESIZE ? HS_KEY_NONE
                                           : key;
}

void hs_screen_begin(hs_screen *screen) {
  follow_size(screen);
  screen->curses.werase(screen->window);
}

int hs_screen_put(hs_screen *screen, int row, int column, int width, int style, const char *text,
                  size_t length) {
  const hs_curses_api *curses = &screen->curses;
  if (row >= screen->rows || curses->wmove(screen->window, row, column) == ERR)
    return 0;
  width = width < screen->columns - column ? width : screen->columns - column;
  curses->wattrset(screen->window,
                   (int)(NCURSES_BITS(style % HS_BOLD, 0) | (style & HS_BOLD ? A_BOLD : 0) |
                         (style & HS_DIM ? A_DIM : 0) | (style & HS_REVERSE ? A_REVERSE : 0)));
  int taken = 0;
  for (size_t at = 0; at < length && text[at] && text[at] != '\r';) {
    wchar_t character = 0;
    ssize_t bytes = (ssize_t)mbrtowc(&character, text + at, length - at, &(mbstate_t){0});
    int columns = bytes > 0 ? wcwidth(character) : -1;
    bool is_tab = text[at] == '\t';
    int needed = is_tab ? TAB_COLUMNS : columns < 0 ? 1 : columns;
    if (taken + needed > width)
      break;
    curses->waddnstr(screen->window,
                     is_tab        ? "    "
                     : columns < 0 ? "?"
                                   : text + at,
                     columns < 0 ? needed : (int)bytes);
    taken += needed;
    at += bytes > 0 ? (size_t)bytes : 1;
  }
  return taken;
}

void hs_screen_show(hs_screen *screen) {
  screen->curses.wrefresh(screen->window);
}
