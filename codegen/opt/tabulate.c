#include "codegen/opt/tabulate.h"

bool tabulate(Module *module, Routine *routine) {
  (void)module;
  (void)routine;
  return false;
}
