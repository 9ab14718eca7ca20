// The rules of a forall: each variable that it changes has private elements, or is a reduction.
// forall_survey.h gathers the accesses, forall_meeting.h compares two of them, and
// forall_rewrite.h records the outcome.
#include "lang/check/forall.h"

#include "lang/base/effort.h"
#include "lang/check/forall_meeting.h"
#include "lang/check/forall_rewrite.h"

enum { MAX_PAIRS = EFFORT(1000000) };

typedef struct Prover {
  Arena *arena;
  Diagnostics *diagnostics;
  const SurveyedForall *forall;
  LIST(Place) reported; // each variable gets one error
  AccessList reducing;
} Prover;

// Whether `other` could see or undo what `write` does, subscripts aside.
static bool are_related(const Access *write, const Access *other) {
  return places_overlap(write->place, other->place) &&
         (other->kind != ACCESS_SIZE || write->place.steps.count <= other->place.steps.count);
}

static bool reduce_alike(const Access *left, const Access *right) {
  return left->update.operand && right->update.operand && left->update.op == right->update.op;
}

static bool can_meet(const Prover *prover, const Access *write, const Access *other) {
  return separating_indices(prover->forall, write, other) != all_indices(prover->forall);
}

// ---- Errors ----

// The variable and its members, up to the first subscript.
static const char *place_name(Arena *arena, Place place) {
  const Variable *variable = place.object->variable;
  if (!variable)
    return "this array";
  const char *name = variable->name;
  const Type *type = variable->type;
  for (int at = 0; at < place_leading_members(place); at++) {
    Member member = type->structure.members.items[place.steps.items[at].member];
    name = arena_format(arena, "%s.%s", name, member.name);
    type = member.type;
  }
  return name;
}

static bool has_subscript(const Access *access) {
  return place_leading_members(access->place) < access->place.steps.count;
}

static Location access_location(const Access *access) {
  return frame_visible_location(access->frame, access->expr->location);
}

static const char *access_verb(const Access *access) {
  if (access->kind == ACCESS_WRITE)
    return access->update.operand ? "updates" : "writes";
  return access->kind == ACCESS_SIZE ? "reads the size of" : "reads";
}

static bool is_first_report(Prover *prover, const Access *write) {
  FOR_EACH(place, prover->reported)
    if (places_overlap(place, write->place))
      return false;
  APPEND(prover->arena, prover->reported, write->place);
  return true;
}

// The name of an index in which two iterations that meet may differ.
static const char *differing_index(const Prover *prover, const Access *write, const Access *other) {
  unsigned separating = separating_indices(prover->forall, write, other);
  VariableList indices = prover->forall->statement->forall.indices;
  int at = 0;
  for (; at + 1 < indices.count && (separating & 1); at++)
    separating >>= 1;
  return indices.items[at]->name;
}

static bool has_unknown_stride(const Prover *prover, const Access *write) {
  FOR_EACH(step, write->place.steps) {
    for (int at = 0; step.index && at < step.index->count; at++) {
      const Term *term = &step.index->terms[at];
      if (term->degree > 1 && term->factors[0]->is_index &&
          term->factors[1]->level < prover->forall->level)
        return true;
    }
  }
  return false;
}

static const char *conflict_hint(const Prover *prover, const Access *write, const Access *other) {
  Arena *arena = prover->arena;
  const char *name = place_name(arena, write->place);
  if (write->update.obstacle)
    return write->update.obstacle;
  if (!has_subscript(write))
    return write->expr->type->kind == TYPE_ARRAY
               ? arena_format(arena, "assign elements of '%s', or declare it inside the loop", name)
               : arena_format(arena,
                              "declare '%s' inside the loop, or reduce into it with +=, "
                              "min or max",
                              name);
  if (!can_meet(prover, write, write))
    return other->kind == ACCESS_WRITE
               ? "give each element one iteration that writes it, or use two loops"
               : arena_format(arena,
                              "write to another array, or read a copy of '%s' made before "
                              "the loop",
                              name);
  if (has_unknown_stride(prover, write))
    return "the stride may be too small; surround the loop with an 'if' that rules that out";
  return "give each index a subscript of its own, as in a[y][2 * x + 1], or use a 'for' loop";
}

static void note_access(const Prover *prover, const Access *access, const char *message) {
  report_note(prover->diagnostics, access_location(access), "%s", message);
}

static void report_calls(const Prover *prover, const Access *write, const Access *other) {
  frame_report_calls(prover->diagnostics, write->frame);
  if (other->frame != write->frame)
    frame_report_calls(prover->diagnostics, other->frame);
}

// The checker makes up a body for random(), all of it at one location.
static bool is_built_in(const Access *access) {
  return access->frame->call &&
         access->expr->location.offset == access->frame->function->location.offset;
}

static void report_conflict(Prover *prover, const Access *write, const Access *other) {
  Arena *arena = prover->arena;
  Diagnostics *diagnostics = prover->diagnostics;
  const char *name = place_name(arena, write->place);
  if (is_built_in(write)) {
    report_error(diagnostics, write->frame->call->location,
                 "a forall cannot call '%s', which changes the filter's state",
                 write->frame->function->name);
    report_hint(diagnostics, "fill an array in a 'for' loop first, and read that");
    frame_report_calls(diagnostics, write->frame->caller);
    return;
  }
  report_error(diagnostics, access_location(write),
               "the iterations of this forall are not independent: one %s %s'%s' here",
               access_verb(write), has_subscript(write) ? "an element of " : "", name);
  note_access(prover, other,
              arena_format(arena, "another, with a different '%s', %s %s here",
                           differing_index(prover, write, other), access_verb(other),
                           !has_subscript(write)  ? "it"
                           : has_subscript(other) ? "what may be the same element"
                                                  : "the whole of it"));
  report_hint(diagnostics, "%s", conflict_hint(prover, write, other));
  report_calls(prover, write, other);
}

static void report_spoilt_reduction(Prover *prover, const Access *write, const Access *other) {
  const char *name = place_name(prover->arena, write->place);
  bool mixes_operators = other->update.operand != NULL;
  report_error(prover->diagnostics, access_location(other),
               mixes_operators ? "this forall reduces into '%s' with two different operators"
               : other->kind == ACCESS_WRITE
                   ? "this forall reduces into '%s', so it cannot also assign to it"
                   : "this forall reduces into '%s', so it cannot also read it",
               name);
  note_access(prover, write, mixes_operators ? "the other is here" : "the reduction is here");
  report_hint(prover->diagnostics, "%s",
              mixes_operators          ? "give each operator a variable of its own"
              : other->update.obstacle ? other->update.obstacle
                                       : "a reduction has no value until the loop ends; for a "
                                         "running one, use a 'for' loop");
  report_calls(prover, other, write);
}

// ---- A function's own foralls ----

// An access that another iteration's `write` may meet, or NULL. A different one says more.
static const Access *find_rival(const Prover *prover, const Access *write) {
  FOR_EACH(other, prover->forall->accesses)
    if (other != write && are_related(write, other) && can_meet(prover, write, other))
      return other;
  return can_meet(prover, write, write) ? write : NULL;
}

static void prove_write(Prover *prover, Access *write) {
  const Access *rival = find_rival(prover, write);
  if (!rival)
    return;
  if (!write->update.operand || (!reduce_alike(write, rival) && !can_meet(prover, write, write))) {
    if (is_first_report(prover, write))
      report_conflict(prover, write, rival);
    return;
  }
  FOR_EACH(other, prover->forall->accesses) {
    if (are_related(write, other) && !reduce_alike(write, other) &&
        (!other->update.operand || can_meet(prover, write, other))) {
      if (is_first_report(prover, write))
        report_spoilt_reduction(prover, write, other);
      return;
    }
  }
  // The whole variable is now a reduction, even where some of its updates are private.
  unsigned separating = all_indices(prover->forall);
  FOR_EACH(other, prover->forall->accesses) {
    if (are_related(write, other)) {
      separating &= separating_indices(prover->forall, write, other);
      APPEND(prover->arena, prover->reducing, other);
    }
  }
  list_reduction(prover->arena, &prover->forall->statement->forall, write, separating);
}

// ---- Foralls of called functions ----

// The variable by which the forall's own function knows the place of an access.
static const Variable *local_name(const Prover *prover, const Access *access) {
  for (const Alias *alias = access->place.aliases; alias; alias = alias->next)
    if (alias->frame == prover->forall->frame)
      return alias->parameter;
  return access->place.object->variable;
}

static bool is_reducing(const Access *access) {
  return access->assignment && access->assignment->kind == STMT_REDUCE;
}

static void report_alias(const Prover *prover, const Access *write, const Access *other) {
  Arena *arena = prover->arena;
  const Frame *frame = prover->forall->frame;
  while (frame->caller->call)
    frame = frame->caller;
  report_error(prover->diagnostics, frame->call->location,
               "this call gives a forall '%s' under two names, so its iterations are not "
               "independent",
               place_name(arena, write->place));
  note_access(
      prover, write,
      arena_format(arena, "one %s '%s' here", access_verb(write), local_name(prover, write)->name));
  note_access(prover, other,
              arena_format(arena, "another %s '%s' here", access_verb(other),
                           local_name(prover, other)->name));
  report_hint(prover->diagnostics, "arrays and structs are passed by reference; pass a copy");
}

// The function's own proof took its parameters to be distinct. This call's may not be.
static void prove_write_again(Prover *prover, const Access *write) {
  FOR_EACH(other, prover->forall->accesses) {
    if (!are_related(write, other))
      continue;
    bool fails = local_name(prover, write) == local_name(prover, other)
                     ? !reduce_alike(write, other) && can_meet(prover, write, other)
                     : is_reducing(write) || is_reducing(other) || can_meet(prover, write, other);
    if (fails && is_first_report(prover, write))
      report_alias(prover, write, other);
  }
}

// The proof compares each write with every access to the same variable.
static bool is_within_reach(const Prover *prover) {
  int pairs = 0;
  FOR_EACH(write, prover->forall->accesses) {
    for (int at = 0; write->kind == ACCESS_WRITE && at < prover->forall->accesses.count; at++)
      pairs += are_related(write, prover->forall->accesses.items[at]);
    if (pairs <= MAX_PAIRS)
      continue;
    report_error(prover->diagnostics, prover->forall->statement->location,
                 "this forall uses '%s' in too many places to be checked, counting each call",
                 place_name(prover->arena, write->place));
    report_hint(prover->diagnostics, "use a loop for what repeats, or work on a local copy");
    return false;
  }
  return true;
}

void check_foralls(Arena *arena, Diagnostics *diagnostics, Function *function) {
  Prover prover = {.arena = arena, .diagnostics = diagnostics};
  SurveyedForallList foralls = survey_function(arena, diagnostics, function);
  FOR_EACH(forall, foralls) {
    prover.forall = forall;
    if (!is_within_reach(&prover))
      return;
    FOR_EACH(access, forall->accesses) {
      if (access->kind == ACCESS_WRITE && !forall->frame->call)
        prove_write(&prover, access);
      else if (access->kind == ACCESS_WRITE && forall->frame->has_aliases)
        prove_write_again(&prover, access);
    }
  }
  rewrite_reductions(arena, prover.reducing);
}
