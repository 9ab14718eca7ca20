#include "rt/engine/print.h"

#include "rt/engine/context.h"
#include "rt/engine/growth.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SCALAR_TEXT_BYTES = DBL_MAX_10_EXP + 16, DECIMALS = 6, DECIMAL_SCALE = 1000 * 1000 };

// ---- Scalars as text ----

// Writes at least `digits` digits that end at `end`, and returns their start.
static char *prepend_digits(char *end, uint64_t value, int digits) {
  for (; digits > 0 || value > 0; digits--, value /= 10)
    *--end = (char)('0' + value % 10);
  return end;
}

// The text, which may lie anywhere in `space`. printf would take most of a printing program's time.
static const char *scalar_text(char space[SCALAR_TEXT_BYTES], hs_scalar_type type,
                               hs_scalar value) {
  if (type == HS_BOOLEAN)
    return value.integer ? "true" : "false";
  char *text = &space[SCALAR_TEXT_BYTES - 1];
  *text = '\0';
  bool is_negative = type != HS_ULONG && value.integer < 0;
  uint64_t whole = is_negative ? -(uint64_t)value.integer : (uint64_t)value.integer;
  if (type == HS_FLOAT && fabsf(value.single) < 0x1p40F) {
    // A float's 24 bits times a million are exact in a double, so this rounds as printf does.
    uint64_t scaled = (uint64_t)llrint(fabs((double)value.single) * DECIMAL_SCALE);
    text = prepend_digits(text, scaled % DECIMAL_SCALE, DECIMALS);
    *--text = '.';
    whole = scaled / DECIMAL_SCALE;
    is_negative = signbit(value.single);
  } else if (type == HS_FLOAT || type == HS_DOUBLE) {
    double real = type == HS_FLOAT ? value.single : value.real;
    snprintf(space, SCALAR_TEXT_BYTES, "%f", isnan(real) ? fabs(real) : real);
    return space;
  }
  text = prepend_digits(text, whole, 1);
  if (is_negative)
    *--text = '-';
  return text;
}

// ---- Printing ----

// Only the host thread prints.
static void write_text(hs_context *context, const char *text, size_t length) {
  if (length > 0 && context->print && !context->print_error &&
      fwrite_unlocked(text, 1, length, context->print) < length)
    context->print_error = errno;
}

void hs_print_release(hs_context *context, hs_held_prints *held) {
  write_text(context, held->text, held->length);
  held->length = 0;
}

void hs_print_flush(hs_context *context) {
  if (context->print && fflush(context->print) != 0 && !context->print_error)
    context->print_error = errno;
}

static void hold(hs_context *context, hs_held_prints *held, const char *text, size_t length) {
  if (held->firing != *held->firings)
    hs_print_release(context, held);
  held->firing = *held->firings;
  if (held->length + length >= held->capacity) {
    size_t capacity = (size_t)hs_growth_room(context, (int64_t)(held->length + length) + 32, 1,
                                             "the prints of one firing of", held->node);
    if (capacity == 0)
      return;
    char *larger = realloc(held->text, capacity);
    if (!larger) {
      hs_context_out_of_memory(context);
      return;
    }
    held->text = larger;
    held->capacity = capacity;
  }
  memcpy(held->text + held->length, text, length);
  held->length += length;
}

void hs_print_text(hs_context *context, const char *text) {
  // Nothing is printed after a fault, even one that is still on its way.
  bool is_sound = hs_context_wait(context, &context->risk);
  context->risk.count = 0;
  if (is_sound && context->held_prints)
    hold(context, context->held_prints, text, strlen(text));
  else if (is_sound)
    write_text(context, text, strlen(text));
}

void hs_print_scalar(hs_context *context, hs_scalar_type type, hs_scalar value) {
  char space[SCALAR_TEXT_BYTES];
  hs_print_text(context, scalar_text(space, type, value));
}

// ---- Strings ----

bool hs_string_append(hs_context *context, hs_buffer **string, const char *text) {
  const char *start = hs_buffer_read(context, *string);
  if (!start)
    return false;
  hs_buffer *joined = hs_buffer_new(context, (int64_t)(strlen(start) + strlen(text)) + 1);
  char *data = joined ? hs_buffer_write(context, &joined) : NULL;
  if (data) {
    stpcpy(stpcpy(data, start), text);
    hs_buffer_assign(context, string, joined);
  }
  hs_buffer_release(context, joined);
  return data != NULL;
}

bool hs_string_append_scalar(hs_context *context, hs_buffer **string, hs_scalar_type type,
                             hs_scalar value) {
  char space[SCALAR_TEXT_BYTES];
  return hs_string_append(context, string, scalar_text(space, type, value));
}
