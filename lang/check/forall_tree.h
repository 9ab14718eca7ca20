// Searches and copies of the checked tree that the forall proof needs.
#ifndef LANG_CHECK_FORALL_TREE_H
#define LANG_CHECK_FORALL_TREE_H

#include "lang/check/tree.h"

// Whether the function holds a forall, or calls one that does at any depth.
bool function_reaches_forall(Arena *arena, const Function *function);

typedef struct CopiedNode {
  const void *original;
  void *copy;
} CopiedNode;

// A copy of a function that shares only variables and types with it.
typedef struct FunctionCopy {
  Function *function;
  LIST(CopiedNode) nodes;
} FunctionCopy;

FunctionCopy *function_copy(Arena *arena, const Function *function);
// The copy of one of the original's statements or calls.
void *function_copy_find(const FunctionCopy *copy, const void *original);

#endif
