// The interpreter: runs the checked tree. It builds the stream graph at compile time, and is the
// reference that compiled programs are tested against.
#ifndef LANG_EVAL_MACHINE_H
#define LANG_EVAL_MACHINE_H

#include "lang/eval/value.h"

#include <setjmp.h>

typedef struct Path Path;

enum { MAX_CALL_DEPTH = 1000, STORAGE_KINDS = STORAGE_STATIC + 1 };

// Where a variable lives.
typedef struct Slot {
  Value value;
  const Path *reference; // of a parameter that stands for its caller's array or struct
} Slot;

// The firing that is under way. Its input items stay in the queue until it ends.
typedef struct Firing {
  Queue *input, *output;
  const Type *output_type; // its sizes are literals
  int peek, pop, push;     // as declared; on a dynamic input, `peek` is what is known to be there
  int popped, pushed;
  bool input_is_dynamic, output_is_dynamic;
  bool is_finish; // `peek` and `pop` are what remains, and it may pop and push fewer
} Firing;

// What lies beyond the running code. Each function may fault or stop the machine.
typedef struct Surroundings {
  void *self;
  // Returns once the firing's dynamic input holds `count` items.
  void (*await)(void *self, int64_t count);
  // Takes over a struct of the arguments.
  void (*send)(void *self, const Send *send, Value arguments);
  float (*input_rate)(void *self);
} Surroundings;

// What the running code can see. Users set it before they call in.
typedef struct Scope {
  Slot *slots[STORAGE_KINDS]; // by Storage
  const Location *blame;      // where a failed assert is reported, or NULL for at the assert
  // Runs a STMT_ADD, STMT_SPLIT, STMT_JOIN or STMT_ENQUEUE.
  void (*build)(void *builder, const Stmt *statement);
  void *builder;
} Scope;

typedef struct Fault {
  Location location;
  Location blame;     // the scope's, if it had one
  Location assertion; // the failed assert, if it is reported elsewhere
  char cause[512];    // empty after machine_stop()
} Fault;

struct Machine {
  Scope scope;
  Firing firing;
  Surroundings surroundings;
  FILE *print;        // NULL to print nothing
  bool has_printed;   // a print was reached
  int print_error;    // the errno of a failed print, or 0
  int64_t steps_left; // loop iterations, calls and bulk work; running out is a fault
  size_t queue_limit; // in bytes, or 0 for none; a queue that outgrows it is a fault
  Fault fault;        // the last one

  // The rest is the interpreter's own.
  Object *objects;
  size_t object_bytes; // of all those
  jmp_buf *handler;
  uintptr_t stack_limit; // no call starts below this address
  int call_depth;
  int portal_count;
  bool is_in_forall;
  const Path *target; // of the assignment that is under way
  Value result;       // of the function that is returning
};

// The machine belongs to the calling thread.
void machine_init(Machine *machine, FILE *print);
// Frees all values.
void machine_destroy(Machine *machine);

// Calls `body`. Returns false if it faulted or stopped; the machine can then still be used.
// Every function below, and all that allocate values, must be called from within such a body.
bool machine_try(Machine *machine, void (*body)(void *context), void *context);
__attribute__((format(printf, 3, 4))) _Noreturn void
machine_fault(Machine *machine, Location location, const char *format, ...);
_Noreturn void machine_stop(Machine *machine);
// Passes on the fault that an inner machine_try() caught.
_Noreturn void machine_fault_again(Machine *machine);

static inline bool machine_has_stack(const Machine *machine) {
  return (uintptr_t)__builtin_frame_address(0) >= machine->stack_limit;
}

void machine_print(Machine *machine, const char *text);

// Accounts for one loop iteration or call.
static inline void machine_step(Machine *machine, const Location *location) {
  if (--machine->steps_left < 0)
    machine_fault(machine, *location, "this takes too many steps to run at compile time");
}

// Accounts for making or copying so many bytes. Running out is noticed at the next step.
static inline void machine_spend(Machine *machine, size_t bytes) {
  enum { BYTES_IN_STEP = 128 };
  int64_t steps = (int64_t)(bytes / BYTES_IN_STEP);
  machine->steps_left = steps > machine->steps_left ? -1 : machine->steps_left - steps;
}

// The same before a large value is made, which is not begun if the steps do not suffice.
static inline void machine_afford(Machine *machine, const Location *location, size_t bytes) {
  machine_spend(machine, bytes);
  if (machine->steps_left < 0 && location->source)
    machine_step(machine, location);
}

static inline Slot *machine_slot(const Machine *machine, const Variable *variable) {
  return &machine->scope.slots[variable->storage][variable->slot];
}

// Returns a slot for each variable, holding zero or an empty array.
Slot *slots_create(Machine *machine, Arena *arena, VariableList variables);
void slots_release(Machine *machine, Slot *slots, int count);

// The caller owns the results.
Number evaluate_scalar(Machine *machine, const Expr *expr);
Value evaluate(Machine *machine, const Expr *expr);
// evaluate_scalar(), without a call for a variable or a literal.
static inline Number evaluate_leaf(Machine *machine, const Expr *expr) {
  if (expr->kind == EXPR_VARIABLE)
    return machine_slot(machine, expr->variable)->value.lanes[0];
  return expr->kind == EXPR_NUMBER ? expr->number : evaluate_scalar(machine, expr);
}
// Evaluates the type's sizes; an open array is empty. Faults are reported at `location`.
Value evaluate_zero(Machine *machine, const Type *type, Location location);
Value zero_array(Machine *machine, Location location, const Type *element, int rank,
                 const int32_t *sizes);

// How a statement ended.
typedef enum Flow { FLOW_NEXT, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } Flow;

Flow execute(Machine *machine, const Stmt *statement);

// Runs a function in `locals`, which hold its arguments and are otherwise zero, and releases them.
Value execute_function(Machine *machine, const Function *function, Slot *locals);
// Runs a function that has no parameters and no result.
void execute_block(Machine *machine, const Function *function);
// Runs work, prework or finish, checks that it kept to its rates, and removes what it popped.
// Another filter's firing may be under way, waiting in `await`.
void execute_firing(Machine *machine, const Function *function, Firing firing);

#endif
