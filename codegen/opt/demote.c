// Demotion of foralls to plain loops, which is always right.
#include "codegen/analysis/stage.h"
#include "codegen/ir/notebook.h"
#include "codegen/opt/passes.h"

enum {
  LAUNCH_COST = 2000, // operations that the host does in the time of a launch
  FEWEST_LANES = 16   // a shorter inner forall leaves the vectors to the one around it
};

static bool has_constant_counts(Arena *arena, const Instruction *forall) {
  Block inside = flatten(arena, &forall->body);
  FOR_EACH(instruction, inside) {
    bool is_loop = instruction->kind == DO_LOOP || instruction->kind == DO_FORALL;
    if (is_loop && !(instruction->value && is_constant(instruction->value)))
      return false;
  }
  return is_constant(forall->value);
}

// Why an outermost forall cannot be a stage. There is no cause if it can.
static Obstacle find_obstacle(Arena *arena, Instruction *forall) {
  Obstacle found = {.location = forall->location};
  if (contains_kind(&forall->body, DO_CALL) || contains_kind(&forall->body, DO_PRINT)) {
    found.cause = "this forall prints, or calls a recursive function";
    found.remedy = "write a loop in place of the recursion, and print outside the forall";
    return found;
  }
  Usages usages = outer_usages(arena, forall);
  FOR_EACH(usage, usages.all) {
    SegmentArray use;
    if (find_role(arena, forall, usage, &use))
      continue;
    found.cause = arena_format(arena, "this forall reduces into '%s' in more than one way",
                               usage->array->name);
    found.remedy = "give each operator and type an array of its own";
    return found;
  }
  if (has_constant_counts(arena, forall) &&
      total_cost(arena, &(Block){&forall, 1, 1}, 0) <= LAUNCH_COST)
    found.cause = "its work is too little to hand out";
  return found;
}

static bool can_be_stage(Module *module, Instruction *forall) {
  Obstacle obstacle = find_obstacle(module->arena, forall);
  Notes *notes = notes_of(module, forall->filter);
  if (obstacle.cause && !notes->demotion.remedy)
    notes->demotion = obstacle;
  return !obstacle.cause;
}

// The lanes of a vector are private elements in the language, but cells here.
static bool assigns_outer_variable(Arena *arena, const Instruction *forall) {
  IdTable is_declared = {.arena = arena};
  Block inside = flatten(arena, &forall->body);
  FOR_EACH(instruction, inside) {
    if (instruction->kind == DO_DECLARE)
      *id_slot(&is_declared, instruction->cell ? instruction->cell->id : instruction->array->id) =
          instruction;
    int id = variable_replaced(instruction);
    if (id >= 0 && !*id_slot(&is_declared, id))
      return true;
  }
  return false;
}

static bool is_too_short(const Instruction *forall) {
  return forall->value->range.high < FEWEST_LANES;
}

// Lanes across firings serve all of the body, not only its foralls.
static bool yields_to_firings(const Instruction *stage) {
  return stage->array && stage->array->firing_items > 0 && stage->array->scalar != SCALAR_COUNT &&
         !inner_forall(stage);
}

static bool demote_in(Module *module, const Routine *routine, const Block *block,
                      const Instruction *stage) {
  bool changed = false;
  FOR_EACH(instruction, *block) {
    if (instruction->kind == DO_FORALL) {
      // In a recursive helper, two arrays of a stage could be one.
      bool stays = stage ? !is_too_short(instruction) && !yields_to_firings(stage)
                         : routine->kind != ROUTINE_HELPER && can_be_stage(module, instruction);
      if (!stays || assigns_outer_variable(module->arena, instruction)) {
        instruction->kind = DO_LOOP;
        instruction->array = NULL;
        changed = true;
      }
    }
    changed |= demote_in(module, routine, &instruction->body,
                         !stage && instruction->kind == DO_FORALL ? instruction : stage);
    changed |= demote_in(module, routine, &instruction->otherwise, stage);
  }
  return changed;
}

bool demote_foralls(Module *module, Routine *routine) {
  return demote_in(module, routine, &routine->body, NULL);
}
