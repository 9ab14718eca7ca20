#include "rt/ranks/sameness.h"

#include "rt/cache.h"
#include "rt/io/sequence.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Returns the first rank whose hash is not rank 0's, or 0.
static int find_odd_rank(const hs_team *team, hs_hash own) {
  const hs_hash *all = hs_team_gather(team, &own, sizeof own);
  for (int rank = 1; rank < team->size; rank++) {
    if (all[rank].low != all->low || all[rank].high != all->high)
      return rank;
  }
  return 0;
}

// ---- The command ----

static void hash_text(hs_hash *hash, const char *text) {
  hs_hash_string(hash, text ? text : "");
}

static void hash_option(hs_hash *hash, const hs_option *option, const hs_option_value *value) {
  hash_text(hash, value->text);
  hs_hash_bytes(hash, &(bool){option->default_is_computed && value->is_given}, sizeof(bool));
  hs_hash_bytes(hash, value->sizes, sizeof value->sizes);
  if (value->items)
    hs_hash_bytes(hash, value->items, value->count * hs_type_bytes(option->element));
  for (int lane = 0; lane < option->lanes; lane++)
    hs_hash_bytes(hash, &value->lanes[lane],
                  option->scalar == HS_FLOAT ? sizeof(float) : sizeof(hs_scalar));
}

bool hs_check_same_command(const hs_team *team, const hs_overlap *overlap,
                           const hs_command_line *command, hs_error *error) {
  hs_hash hash = {overlap->identity[0], overlap->identity[1]};
  int64_t numbers[] = {command->action,
                       command->settings.iterations,
                       command->settings.bench,
                       command->input_rate.numerator,
                       command->input_rate.denominator,
                       command->output_rate.numerator,
                       command->output_rate.denominator,
                       command->output_depth,
                       command->quality};
  hs_hash_bytes(&hash, numbers, sizeof numbers);
  hs_hash_bytes(&hash, command->size.sizes, command->size.count * sizeof *command->size.sizes);
  hash_text(&hash, command->input_format ? command->input_format->extensions[0] : NULL);
  hash_text(&hash, command->output_format ? command->output_format->extensions[0] : NULL);
  hash_text(&hash, command->folder);
  for (int i = 0; i < command->operand_count; i++)
    hash_text(&hash, command->operands[i]);
  for (int i = 0; i < command->interface->option_count; i++)
    hash_option(&hash, &command->interface->options[i], &command->values[i]);
  int odd = find_odd_rank(team, hash);
  return !odd ||
         hs_fail(error, HS_MISUSED,
                 "rank %d has another program, other files or other options than rank 0", odd);
}

// ---- The input ----

typedef void FileHasher(hs_hash *hash, const char *path);

// The device's number is left out, since each host has its own for a shared file system.
static void hash_stamp(hs_hash *hash, const char *path) {
  struct stat status = {0};
  stat(path, &status);
  int64_t numbers[] = {(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec};
  hs_hash_bytes(hash, numbers, sizeof numbers);
}

static void hash_content(hs_hash *hash, const char *path) {
  FILE *file = fopen(path, "re");
  if (!file)
    return;
  char block[HS_INPUT_BUFFER_BYTES];
  for (size_t count = sizeof block; count == sizeof block;) {
    count = fread(block, 1, sizeof block, file);
    hs_hash_bytes(hash, block, count);
  }
  fclose(file);
}

static hs_hash hash_input(const char *path, FileHasher *hash_file) {
  hs_hash hash = {0};
  hs_sequence_numbers numbers = {0};
  hash_file(&hash, path);
  if (!hs_is_sequence(path) || !hs_sequence_list(path, &numbers))
    return hash;
  for (size_t i = 0; i < numbers.count; i++) {
    char member[PATH_MAX];
    hs_hash_bytes(&hash, &numbers.values[i], sizeof *numbers.values);
    if (hs_sequence_path(path, numbers.values[i], member))
      hash_file(&hash, member);
  }
  free(numbers.values);
  return hash;
}

bool hs_check_same_input(const hs_team *team, const char *path, hs_error *error) {
  if (!find_odd_rank(team, hash_input(path, hash_stamp)))
    return true;
  int odd = find_odd_rank(team, hash_input(path, hash_content));
  return !odd || hs_fail(error, HS_FAILED,
                         "%s is not the same for rank %d as for rank 0; the ranks need a shared "
                         "file system",
                         path, odd);
}

// ---- The output ----

// Rank 0 leaves a file there for the others to find. If it cannot, writing will tell why.
bool hs_check_same_folder(const hs_team *team, const char *path, hs_error *error) {
  const char *slash = strrchr(path, '/');
  int length = slash ? (int)(slash - path) + 1 : 0;
  char sign[PATH_MAX];
  snprintf(sign, sizeof sign, "%.*s.hsc-XXXXXX", length, path);
  int descriptor = team->rank == 0 && team->size > 1 ? mkstemp(sign) : -1;
  if (descriptor >= 0)
    close(descriptor);
  else
    sign[0] = '\0';
  hs_team_spread(team, sign, sizeof sign);
  if (sign[0] && access(sign, F_OK) != 0)
    hs_fail(error, HS_FAILED,
            "the folder %.*s is not the same for rank %d as for rank 0; the ranks need a shared "
            "file system",
            length ? length : 1, length ? path : ".", team->rank);
  bool is_same = hs_team_agree(team, error);
  if (descriptor >= 0)
    unlink(sign);
  return is_same;
}
