// On x86-64 and AArch64, integers and floats fill two separate rows of registers in order. So one
// C signature that fills both rows can stand for every function whose arguments fit in them.
#include "lang/eval/native.h"

#include "lang/check/types.h"
#include "lang/eval/path.h"

#include <dlfcn.h>
#include <string.h>

#if defined(__x86_64__) || defined(__aarch64__)
enum { HAS_REGISTER_ROWS = 1 };
#else
enum { HAS_REGISTER_ROWS = 0 };
#endif

enum { INTEGER_REGISTERS = 6, FLOAT_REGISTERS = 8 };

// A float lies in the low half of its register, as in a Number.
typedef struct Registers {
  int64_t integers[INTEGER_REGISTERS];
  double floats[FLOAT_REGISTERS];
  int integer_count, float_count;
} Registers;

#define PARAMETERS                                                                                 \
  int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, double, double, double, double, double,    \
      double, double, double
#define ARGUMENTS(i, f)                                                                            \
  (i)[0], (i)[1], (i)[2], (i)[3], (i)[4], (i)[5], (f)[0], (f)[1], (f)[2], (f)[3], (f)[4], (f)[5],  \
      (f)[6], (f)[7]

static void pass(Machine *machine, const Expr *call, Registers *registers, const Type *type,
                 Slot *slot) {
  if (type_is_float(type) ? registers->float_count == FLOAT_REGISTERS
                          : registers->integer_count == INTEGER_REGISTERS)
    machine_fault(machine, call->location,
                  "the interpreter passes at most %d integers or arrays and %d floats to a native "
                  "function",
                  INTEGER_REGISTERS, FLOAT_REGISTERS);
  if (type_is_float(type)) {
    registers->floats[registers->float_count++] = slot->value.lanes[0].real;
    return;
  }
  int64_t integer = slot->value.lanes[0].integer;
  if (slot->reference)
    slot->value = path_load(machine, slot->reference, type);
  if (type->kind == TYPE_ARRAY)
    integer = (intptr_t)object_bytes(value_own(machine, &slot->value));
  registers->integers[registers->integer_count++] = integer;
}

static Number invoke(void *address, const Registers *registers, const Type *result) {
  union {
    void *address;
    double (*gives_float)(PARAMETERS);
    int64_t (*gives_integer)(PARAMETERS);
  } function = {address};
  Number raw;
  if (type_is_float(result))
    raw.real = function.gives_float(ARGUMENTS(registers->integers, registers->floats));
  else
    raw.integer = function.gives_integer(ARGUMENTS(registers->integers, registers->floats));
  return result->kind == TYPE_NUMBER ? number_load(result->number.scalar, &raw) : (Number){0};
}

Value native_call(Machine *machine, const Expr *call, Slot *locals) {
  const Function *function = call->call.function;
  if (!HAS_REGISTER_ROWS)
    machine_fault(machine, call->location, "the interpreter cannot call C on this processor");
  void *address = dlsym(RTLD_DEFAULT, function->name);
  if (!address)
    machine_fault(machine, call->location,
                  "the interpreter finds no C function '%s'; name its library in LD_PRELOAD",
                  function->name);
  Registers registers = {0};
  FOR_EACH(parameter, function->parameters)
    pass(machine, call, &registers, parameter->type, &locals[parameter->slot]);
  Value result = {.lanes = {invoke(address, &registers, call->type)}};
  // It worked on copies. Only those that it changed go back, so one array may be passed twice.
  bool has_changed[INTEGER_REGISTERS + FLOAT_REGISTERS] = {0};
  FOR_EACH(parameter, function->parameters) {
    const Slot *slot = &locals[parameter->slot];
    if (!slot->reference)
      continue;
    Value old = path_load(machine, slot->reference, parameter->type);
    has_changed[parameter->slot] =
        memcmp(object_bytes(old.object), object_bytes(slot->value.object),
               old.object->count * old.object->packed_bytes) != 0;
    value_release(machine, &old);
  }
  FOR_EACH(parameter, function->parameters) {
    const Slot *slot = &locals[parameter->slot];
    if (has_changed[parameter->slot])
      path_store(machine, slot->reference, parameter->type, value_share(&slot->value),
                 &call->location);
  }
  slots_release(machine, locals, function->parameters.count);
  return result;
}
