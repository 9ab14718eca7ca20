// The machine's lifetime, its faults, and its function frames.
#include "lang/eval/machine.h"

#include "lang/check/types.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

// Keeps an eighth of this thread's stack for the last call. Only functions with very deep
// expressions get that far before MAX_CALL_DEPTH.
static uintptr_t find_stack_limit(void) {
  pthread_attr_t attributes;
  void *lowest = NULL;
  size_t bytes = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0)
    return 0;
  pthread_attr_getstack(&attributes, &lowest, &bytes);
  pthread_attr_destroy(&attributes);
  return (uintptr_t)lowest + bytes / 8;
}

void machine_init(Machine *machine, FILE *print) {
  *machine = (Machine){.print = print, .steps_left = INT64_MAX, .stack_limit = find_stack_limit()};
}

void machine_destroy(Machine *machine) {
  objects_destroy(machine);
}

bool machine_try(Machine *machine, void (*body)(void *context), void *context) {
  jmp_buf handler;
  jmp_buf *const outer = machine->handler;
  const Scope scope = machine->scope;
  const int call_depth = machine->call_depth;
  const bool is_in_forall = machine->is_in_forall;
  machine->handler = &handler;
  if (setjmp(handler)) {
    machine->handler = outer;
    machine->scope = scope;
    machine->call_depth = call_depth;
    machine->is_in_forall = is_in_forall;
    return false;
  }
  body(context);
  machine->handler = outer;
  return true;
}

void machine_fault(Machine *machine, Location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(machine->fault.cause, sizeof machine->fault.cause, format, arguments);
  va_end(arguments);
  machine->fault.location = location;
  machine->fault.blame = machine->scope.blame ? *machine->scope.blame : (Location){0};
  longjmp(*machine->handler, 1);
}

void machine_stop(Machine *machine) {
  machine->fault = (Fault){0};
  longjmp(*machine->handler, 1);
}

void machine_fault_again(Machine *machine) {
  longjmp(*machine->handler, 1);
}

void machine_print(Machine *machine, const char *text) {
  machine->has_printed = true;
  if (machine->print && fputs(text, machine->print) < 0)
    machine->print_error = errno;
}

Slot *slots_create(Machine *machine, Arena *arena, VariableList variables) {
  Slot *slots = NEW_ARRAY(arena, Slot, variables.count);
  FOR_EACH(variable, variables) {
    const Type *type = variable->type;
    Value *value = &slots[variable->slot].value;
    if (type->kind == TYPE_ARRAY)
      value->object = object_array(machine, variable->location, type_element(type), type_rank(type),
                                   (int32_t[MAX_RANK]){0});
    else
      *value = evaluate_zero(machine, type, variable->location);
  }
  return slots;
}

void slots_release(Machine *machine, Slot *slots, int count) {
  for (int index = 0; index < count; index++)
    if (slots[index].value.object)
      value_release(machine, &slots[index].value);
}

Value execute_function(Machine *machine, const Function *function, Slot *locals) {
  if (!machine_has_stack(machine))
    machine_fault(machine, function->location, "the recursion is too deep for the stack");
  Slot *outer = machine->scope.slots[STORAGE_LOCAL];
  machine->scope.slots[STORAGE_LOCAL] = locals;
  Value result = {0};
  if (execute(machine, function->body) == FLOW_RETURN)
    result = machine->result;
  else if (function->result && function->result->kind != TYPE_VOID)
    result = evaluate_zero(machine, function->result, function->location);
  machine->scope.slots[STORAGE_LOCAL] = outer;
  slots_release(machine, locals, function->local_count);
  return result;
}

void execute_block(Machine *machine, const Function *function) {
  Slot locals[function->local_count + 1];
  memset(locals, 0, sizeof locals);
  execute_function(machine, function, locals);
}

static void check_counts(Machine *machine, const Function *function, const Firing *firing) {
  if (!firing->input_is_dynamic && firing->popped != firing->pop)
    machine_fault(machine, function->location, "the filter pops %d, fewer than the %d it declares",
                  firing->popped, firing->pop);
  if (!firing->output_is_dynamic && firing->pushed != firing->push)
    machine_fault(machine, function->location,
                  "the filter pushes %d, fewer than the %d it declares", firing->pushed,
                  firing->push);
}

void execute_firing(Machine *machine, const Function *function, Firing firing) {
  machine->firing = firing;
  execute_block(machine, function);
  if (!firing.is_finish)
    check_counts(machine, function, &machine->firing);
  for (int count = 0; count < machine->firing.popped; count++) {
    Value item = queue_pop(firing.input);
    value_release(machine, &item);
  }
}
