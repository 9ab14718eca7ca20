#include "rt/ranks/joint.h"

#include "rt/app/signals.h"
#include "rt/io/formats.h"
#include "rt/ranks/sameness.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

// What one rank has written.
typedef struct Tally {
  int64_t items, bytes, clipped;
  int64_t offset; // where it wrote them in place, or -1
  hs_layout layout;
} Tally;

// The files of a numbered output. Global because a signal handler removes them.
static hs_pending numbered;

static void remove_numbered(void) {
  hs_pending_remove(&numbered);
}

// ---- Opening ----

static hs_joint_kind kind_of(const hs_file_sink *file) {
  const hs_encoder *encoder = &file->encoder;
  if (encoder->format == &hs_format_sequence)
    return HS_JOINT_NUMBERED;
  if (strcmp(encoder->output.name, "/dev/null") == 0)
    return HS_JOINT_DISCARDED;
  return encoder->joining != HS_JOINS_NEVER && encoder->output.temporary[0] ? HS_JOINT_IN_PIECES
                                                                            : HS_JOINT_RELAYED;
}

bool hs_joint_create(hs_joint *joint, const hs_team *team, hs_file_sink *file,
                     const hs_item_type *item, const char *name, hs_error *error) {
  *joint = (hs_joint){.team = team, .relay = {.item = item, .name = name}};
  if (file) {
    joint->kind = kind_of(file);
    memcpy(joint->whole, file->encoder.output.temporary, sizeof joint->whole);
  }
  hs_team_spread(team, &joint->kind, sizeof joint->kind);
  hs_team_spread(team, joint->whole, sizeof joint->whole);
  // If rank 0 is killed, the others remove its file when the launcher ends them.
  joint->protected[0] = joint->whole;
  hs_signals_protect(joint->protected);
  hs_signals_lose_patience(remove_numbered);
  if (joint->kind == HS_JOINT_NUMBERED)
    return hs_check_same_folder(team, name, error);
  return joint->kind != HS_JOINT_IN_PIECES || hs_check_same_folder(team, joint->whole, error);
}

// Rank 0 holds its items back as well if they would go out at once, as to a pipe.
static const hs_sink *open_relay(hs_joint *joint, hs_error *error) {
  if (joint->file && (joint->whole[0] || joint->team->size == 1))
    return &joint->file->sink;
  hs_byte_output beside;
  hs_output_open_nothing(&beside, joint->relay.name);
  memcpy(beside.temporary, joint->whole, sizeof beside.temporary);
  memcpy(beside.target, joint->whole, sizeof beside.target);
  int scratch = hs_open_scratch(&beside, joint->relay.name, error);
  return scratch >= 0 && hs_relay_hold(&joint->relay, scratch, error) ? &joint->relay.sink : NULL;
}

const hs_sink *hs_joint_open(hs_joint *joint, hs_file_sink *file, int64_t first, hs_error *error) {
  joint->file = file;
  if (joint->kind == HS_JOINT_RELAYED)
    return open_relay(joint, error);
  if (joint->kind == HS_JOINT_DISCARDED)
    return &file->sink;
  if (joint->kind == HS_JOINT_NUMBERED) {
    file->encoder.count = first;
    return hs_output_postpone(&file->encoder.output, &numbered, error) ? &file->sink : NULL;
  }
  if (joint->team->rank == 0) {
    hs_piece_announce(file->encoder.output.descriptor, 0);
    return &file->sink;
  }
  if (!hs_piece_open(&joint->piece, file, joint->whole, first, error))
    return NULL;
  hs_piece_announce(joint->piece.whole, joint->team->rank);
  return &joint->piece.sink;
}

// ---- Completing ----

static Tally tally_of(const hs_joint *joint) {
  const hs_piece *piece = &joint->piece;
  if (!joint->file || (piece->file && !piece->has_begun))
    return (Tally){0};
  const hs_encoder *encoder = &joint->file->encoder;
  return (Tally){.items = encoder->count - piece->first,
                 .bytes = encoder->output.written,
                 .clipped = encoder->clipped,
                 .offset = encoder->joining == HS_JOINS_IN_PLACE ? piece->offset : -1,
                 .layout = encoder->layout};
}

static bool are_alike(const hs_layout *one, const hs_layout *other) {
  return one->width == other->width && one->height == other->height &&
         one->layers == other->layers && one->lanes == other->lanes &&
         hs_layout_part_width(one, 1) == hs_layout_part_width(other, 1) &&
         hs_layout_part_height(one, 1) == hs_layout_part_height(other, 1);
}

// Sums the tallies of the ranks before `end`. A sink has checked the sizes only of its own items.
static bool sum_tallies(const hs_joint *joint, const Tally *tallies, int end, Tally *sum,
                        hs_error *error) {
  *sum = (Tally){0};
  for (const Tally *tally = tallies; tally < tallies + end; tally++) {
    if (tally->items && tally->offset >= 0 &&
        (tally->offset != sum->bytes || !are_alike(&tally->layout, &tallies->layout)))
      return hs_fail(error, HS_FAILED,
                     "%s: item %" PRId64 " differs in size from those before it, and this format "
                     "has one size for all",
                     joint->relay.name, sum->items + 1);
    sum->items += tally->items;
    sum->bytes += tally->bytes;
    sum->clipped += tally->clipped;
  }
  return true;
}

// Rank 0's sink goes on as if it had written everything.
static void take_over(hs_encoder *encoder, Tally all, hs_error *error) {
  encoder->count = all.items;
  encoder->clipped = all.clipped;
  encoder->output.written = encoder->output.whole = all.bytes;
  if (lseek(encoder->output.descriptor, all.bytes, SEEK_SET) < 0)
    hs_fail(error, HS_FAILED, "cannot write %s: %s", encoder->output.name, strerror(errno));
}

static bool join_pieces(hs_joint *joint, hs_error *error) {
  const hs_team *team = joint->team;
  Tally own = tally_of(joint), sum;
  const Tally *tallies = hs_team_gather(team, &own, sizeof own);
  if (sum_tallies(joint, tallies, team->rank ? team->rank : team->size, &sum, error)) {
    if (team->rank == 0)
      take_over(&joint->file->encoder, sum, error);
    else if (joint->piece.file)
      hs_piece_settle(&joint->piece, sum.bytes, error);
  }
  return hs_team_agree(team, error);
}

// Rank by rank, so that a job which is killed meanwhile leaves no last file after a gap.
static bool place_numbered(const hs_joint *joint, hs_error *error) {
  for (int rank = 0; rank < joint->team->size; rank++) {
    if (rank == joint->team->rank)
      hs_pending_place(&numbered, error);
    if (!hs_team_agree(joint->team, error))
      return false;
  }
  return true;
}

bool hs_joint_complete(hs_joint *joint, hs_error *error) {
  if (joint->kind == HS_JOINT_IN_PIECES)
    return join_pieces(joint, error);
  if (joint->kind == HS_JOINT_NUMBERED)
    return place_numbered(joint, error);
  return joint->kind == HS_JOINT_DISCARDED ||
         hs_relay_deliver(&joint->relay, joint->team, joint->file ? &joint->file->sink : NULL,
                          error);
}

void hs_joint_destroy(hs_joint *joint) {
  remove_numbered();
  hs_piece_close(&joint->piece);
  hs_relay_close(&joint->relay);
  hs_signals_forget(joint->protected);
}
