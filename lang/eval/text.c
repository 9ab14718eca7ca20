#include "lang/eval/text.h"

#include "lang/check/types.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

Value text_join(Machine *machine, const char *left, const char *right) {
  int32_t size = (int32_t)(strlen(left) + strlen(right) + 1);
  Object *string = object_array(machine, (Location){0}, type_number(SCALAR_UCHAR, 1), 1, &size);
  snprintf((char *)object_bytes(string), size, "%s%s", left, right);
  return (Value){.object = string};
}

static Value format_number(Machine *machine, Scalar type, Number number) {
  char text[DBL_MAX_10_EXP + 16];
  if (type == SCALAR_BOOLEAN)
    return text_join(machine, number.integer ? "true" : "false", "");
  if (scalar_info[type].is_float) {
    double real = type == SCALAR_FLOAT ? number.single : number.real;
    if (isnan(real))
      return text_join(machine, "nan", "");
    snprintf(text, sizeof text, "%f", real);
  } else if (type == SCALAR_ULONG) {
    snprintf(text, sizeof text, "%" PRIu64, (uint64_t)number.integer);
  } else {
    snprintf(text, sizeof text, "%" PRId64, number.integer);
  }
  return text_join(machine, text, "");
}

Value text_evaluate(Machine *machine, const Expr *expr) {
  if (expr->type->kind == TYPE_STRING)
    return evaluate(machine, expr);
  return format_number(machine, expr->type->number.scalar, evaluate_scalar(machine, expr));
}
