// What hsc-tune says on standard error while it works.
#ifndef TUNE_STATUS_H
#define TUNE_STATUS_H

// On a terminal, shows a line that the next one replaces. Elsewhere it does nothing.
__attribute__((format(printf, 1, 2))) void status_show(const char *format, ...);
void status_clear(void);

// Each prints a line that stays.
__attribute__((format(printf, 1, 2))) void status_say(const char *format, ...);
__attribute__((format(printf, 1, 2))) void status_warn(const char *format, ...);

#endif
