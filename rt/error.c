#include "rt/error.h"

#include <stdarg.h>
#include <stdio.h>

bool hs_fail(hs_error *error, hs_status status, const char *format, ...) {
  if (error->status != HS_OK)
    return false;
  error->status = status;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
  return false;
}
