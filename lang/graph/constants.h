// Turns the interpreter's values into the graph's constants, which outlive the machine.
#ifndef LANG_GRAPH_CONSTANTS_H
#define LANG_GRAPH_CONSTANTS_H

#include "lang/eval/value.h"
#include "lang/graph/graph.h"

// An array that is passed to many streams unchanged is copied once.
const Constant *constant_from_value(Arena *arena, const Type *type, const Value *value);

// For types that can be given.
Value given_to_value(Machine *machine, Location location, const Type *type, const Given *given);
const Given *given_from_value(Arena *arena, const Type *type, const Value *value);

// Whether an enqueued value of one type can become an item of another: a number becomes any number
// or a complex. The conversion takes the value over.
bool enqueued_converts(const Type *from, const Type *to);
Value enqueued_convert(Machine *machine, Location location, const Type *from, const Type *to,
                       Value value);

#endif
