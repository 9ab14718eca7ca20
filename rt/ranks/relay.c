#include "rt/ranks/relay.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_MESSAGE = 1 << 30 };

// What goes before an item with parts, or a run of plain ones. No items marks the end.
typedef struct Label {
  int64_t count;
  size_t bytes[HS_MAX_FILE_PARTS];
  hs_shape shape;
} Label;

typedef struct Parcel {
  Label label;
  char *data;
  size_t bytes, capacity;
} Parcel;

static bool fail(const hs_relay *relay, hs_error *error) {
  return hs_fail(error, HS_FAILED, "cannot hold items for %s in a scratch file: %s", relay->name,
                 strerror(errno));
}

// ---- Holding ----

static hs_outcome hold(hs_relay *relay, const Label *label, const void *const *parts,
                       hs_error *error) {
  bool is_held = fwrite(label, sizeof *label, 1, relay->held) == 1;
  for (int part = 0; part < HS_MAX_FILE_PARTS && is_held; part++)
    is_held = !label->bytes[part] || fwrite(parts[part], label->bytes[part], 1, relay->held) == 1;
  return is_held || fail(relay, error) ? HS_DONE : HS_BROKE;
}

static hs_outcome hold_item(void *self, const hs_shape *shape, const void *const *parts,
                            hs_error *error) {
  const hs_item_type *item = ((const hs_relay *)self)->item;
  Label label = {.count = 1, .shape = *shape};
  for (int part = 0; part < (item->kind == HS_ITEM_YUV ? HS_MAX_FILE_PARTS : 1); part++) {
    label.bytes[part] = item->bytes;
    for (int axis = 0; axis < item->rank; axis++)
      label.bytes[part] *= (size_t)shape->sizes[part][axis];
  }
  return hold(self, &label, parts, error);
}

static hs_outcome hold_plain(void *self, const void *items, size_t count, hs_error *error) {
  Label label = {.count = (int64_t)count, .bytes = {count * ((const hs_relay *)self)->item->bytes}};
  return count ? hold(self, &label, (const void *[HS_MAX_FILE_PARTS]){items}, error) : HS_DONE;
}

bool hs_relay_hold(hs_relay *relay, int scratch, hs_error *error) {
  relay->sink = (hs_sink){relay, hold_item, hold_plain};
  relay->held = fdopen(scratch, "w+");
  if (relay->held)
    return true;
  fail(relay, error);
  close(scratch);
  return false;
}

void hs_relay_close(hs_relay *relay) {
  if (relay->held)
    fclose(relay->held);
  relay->held = NULL;
}

// ---- Delivering ----

static bool make_room(Parcel *parcel, hs_error *error) {
  parcel->bytes = 0;
  for (int part = 0; part < HS_MAX_FILE_PARTS; part++)
    parcel->bytes += parcel->label.bytes[part];
  if (parcel->data && parcel->bytes <= parcel->capacity)
    return true;
  free(parcel->data);
  parcel->capacity = parcel->bytes;
  parcel->data = malloc(parcel->bytes | 1);
  return parcel->data || hs_fail(error, HS_FAILED, "out of memory");
}

// Returns false at the end, or after a failure.
static bool take_held(hs_relay *relay, Parcel *parcel, hs_error *error) {
  if (!relay->held || error->status != HS_OK)
    return false;
  if (fread(&parcel->label, sizeof parcel->label, 1, relay->held) != 1)
    return ferror(relay->held) && fail(relay, error);
  return make_room(parcel, error) &&
         (fread(parcel->data, 1, parcel->bytes, relay->held) == parcel->bytes ||
          fail(relay, error));
}

static size_t message_bytes(const Parcel *parcel, size_t done) {
  return parcel->bytes - done < LONGEST_MESSAGE ? parcel->bytes - done : LONGEST_MESSAGE;
}

// Rank 0 answers each label with whether it wants the data, and so can end the delivery.
static void send_all(hs_relay *relay, const hs_team *team, Parcel *parcel, hs_error *error) {
  while (take_held(relay, parcel, error)) {
    bool is_wanted = false;
    hs_team_send(team, 0, &parcel->label, sizeof parcel->label);
    hs_team_receive(team, 0, &is_wanted, sizeof is_wanted);
    if (!is_wanted)
      return;
    for (size_t done = 0; done < parcel->bytes; done += LONGEST_MESSAGE)
      hs_team_send(team, 0, parcel->data + done, message_bytes(parcel, done));
  }
  hs_team_send(team, 0, &(Label){0}, sizeof(Label));
}

static bool receive(const hs_team *team, int from, bool is_wanted, Parcel *parcel,
                    hs_error *error) {
  hs_team_receive(team, from, &parcel->label, sizeof parcel->label);
  if (parcel->label.count == 0)
    return false;
  is_wanted = is_wanted && error->status == HS_OK && make_room(parcel, error);
  hs_team_send(team, from, &is_wanted, sizeof is_wanted);
  for (size_t done = 0; is_wanted && done < parcel->bytes; done += LONGEST_MESSAGE)
    hs_team_receive(team, from, parcel->data + done, message_bytes(parcel, done));
  return is_wanted;
}

// Returns whether the sink takes more.
static bool write_parcel(const hs_relay *relay, const Parcel *parcel, const hs_sink *sink,
                         hs_error *error) {
  const Label *label = &parcel->label;
  if (relay->item->kind == HS_ITEM_PLAIN)
    return sink->write_plain(sink->self, parcel->data, (size_t)label->count, error) == HS_DONE;
  const void *parts[HS_MAX_FILE_PARTS] = {parcel->data};
  for (int part = 1; part < HS_MAX_FILE_PARTS; part++)
    parts[part] = (const char *)parts[part - 1] + label->bytes[part - 1];
  return sink->write(sink->self, &label->shape, parts, error) == HS_DONE;
}

static void write_all(hs_relay *relay, const hs_team *team, Parcel *parcel, const hs_sink *sink,
                      hs_error *error) {
  bool is_open = true;
  while (is_open && take_held(relay, parcel, error))
    is_open = write_parcel(relay, parcel, sink, error);
  for (int rank = 1; rank < team->size; rank++) {
    while (receive(team, rank, is_open, parcel, error))
      is_open = write_parcel(relay, parcel, sink, error);
  }
}

bool hs_relay_deliver(hs_relay *relay, const hs_team *team, const hs_sink *sink, hs_error *error) {
  if (relay->held && fseek(relay->held, 0, SEEK_SET) != 0)
    fail(relay, error);
  if (!hs_team_agree(team, error))
    return false;
  Parcel parcel = {0};
  if (team->rank == 0)
    write_all(relay, team, &parcel, sink, error);
  else
    send_all(relay, team, &parcel, error);
  free(parcel.data);
  return hs_team_agree(team, error);
}
