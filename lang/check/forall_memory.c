#include "lang/check/forall_memory.h"

enum { NO_DIMENSION = -1 };

// An entry of an object's history: a place changed, or is known to hold a value or to have a size.
struct Note {
  Place place;
  int dimension;
  const Polynomial *value; // NULL for a change
  int level;
};

Unknown *memory_new_unknown(Memory *memory, int level) {
  Unknown *pair = NEW_ARRAY(memory->arena, Unknown, 2);
  pair[0] = (Unknown){.id = memory->next_id++, .level = level, .twin = &pair[1]};
  pair[1] = (Unknown){.id = memory->next_id++, .level = level};
  return pair;
}

const Polynomial *memory_new_value(Memory *memory) {
  return polynomial_unknown(memory->arena, memory_new_unknown(memory, memory->level));
}

Place memory_new_object(Memory *memory, Variable *variable, int level) {
  Object *object = NEW(memory->arena, Object);
  *object = (Object){.variable = variable, .id = memory->next_id++, .level = level};
  return (Place){.object = object};
}

Place place_extend(Arena *arena, Place place, Step step) {
  Place longer = {.object = place.object, .aliases = place.aliases};
  FOR_EACH(earlier, place.steps)
    APPEND(arena, longer.steps, earlier);
  APPEND(arena, longer.steps, step);
  return longer;
}

Place place_whole_array(Place place) {
  while (place.steps.count > 0 && place.steps.items[place.steps.count - 1].index)
    place.steps.count--;
  return place;
}

bool places_overlap(Place left, Place right) {
  if (left.object != right.object)
    return false;
  for (int at = 0; at < left.steps.count && at < right.steps.count; at++)
    if (left.steps.items[at].member != right.steps.items[at].member)
      return false;
  return true;
}

int place_leading_members(Place place) {
  int count = 0;
  while (count < place.steps.count && !place.steps.items[count].index)
    count++;
  return count;
}

static bool places_equal(Place left, Place right) {
  if (left.steps.count != right.steps.count || !places_overlap(left, right))
    return false;
  for (int at = 0; at < left.steps.count; at++) {
    const Polynomial *index = left.steps.items[at].index;
    if (index && !polynomial_equal(index, right.steps.items[at].index))
      return false;
  }
  return true;
}

static void add_note(Memory *memory, Place place, int dimension, const Polynomial *value) {
  Note *note = NEW(memory->arena, Note);
  *note = (Note){place, dimension, value, memory->level};
  APPEND(memory->arena, place.object->notes, note);
}

static const Polynomial *recall(Memory *memory, Place place, int dimension) {
  int level = place.object->level;
  for (int at = place.object->notes.count - 1; at >= 0; at--) {
    const Note *note = place.object->notes.items[at];
    if (note->value && note->dimension == dimension && places_equal(note->place, place))
      return note->value;
    // Changing a row or an element leaves the array's sizes alone.
    bool is_affected = dimension == NO_DIMENSION || note->place.steps.count <= place.steps.count;
    if (!note->value && is_affected && places_overlap(note->place, place)) {
      level = note->level;
      break;
    }
  }
  FOR_EACH(step, place.steps)
    if (polynomial_level(step.index) > level)
      level = polynomial_level(step.index);
  Unknown *unknown = memory_new_unknown(memory, level);
  unknown->is_size = unknown->twin->is_size = dimension != NO_DIMENSION;
  const Polynomial *value = polynomial_unknown(memory->arena, unknown);
  add_note(memory, place, dimension, value);
  return value;
}

const Polynomial *memory_value(Memory *memory, Place place) {
  return recall(memory, place, NO_DIMENSION);
}

const Polynomial *memory_size(Memory *memory, Place place, int dimension) {
  Place whole = place_whole_array(place);
  return recall(memory, whole, dimension + place.steps.count - whole.steps.count);
}

void memory_change(Memory *memory, Place place) {
  APPEND(memory->arena, memory->changes, place);
  add_note(memory, place, NO_DIMENSION, NULL);
}

void memory_set_value(Memory *memory, Place place, const Polynomial *value) {
  add_note(memory, place, NO_DIMENSION, value);
}

void memory_set_size(Memory *memory, Place place, int dimension, const Polynomial *size) {
  if (place_whole_array(place).steps.count == place.steps.count)
    add_note(memory, place, dimension, size);
}

void memory_forget_since(Memory *memory, int mark) {
  for (int at = mark; at < memory->changes.count; at++)
    add_note(memory, memory->changes.items[at], NO_DIMENSION, NULL);
}
