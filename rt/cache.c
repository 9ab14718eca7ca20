#include "rt/cache.h"

#include "rt/drafts.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

// The finaliser of SplitMix64: a bijection in which each input bit changes about half the output.
static uint64_t scramble(uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31);
}

static void add_word(hs_hash *hash, uint64_t word) {
  hash->low = scramble(hash->low + word + 0x9e3779b97f4a7c15U) ^ hash->high;
  hash->high = scramble(hash->high ^ (word << 32 | word >> 32)) + hash->low;
}

void hs_hash_bytes(hs_hash *hash, const void *bytes, size_t size) {
  for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
    uint64_t word = 0;
    size_t left = size - done;
    memcpy(&word, (const char *)bytes + done, left < sizeof word ? left : sizeof word);
    add_word(hash, word);
  }
  add_word(hash, size);
}

void hs_hash_string(hs_hash *hash, const char *text) {
  hs_hash_bytes(hash, text, strlen(text));
}

void hs_hash_text(const hs_hash *hash, char text[HS_HASH_TEXT_SIZE]) {
  snprintf(text, HS_HASH_TEXT_SIZE, "%016" PRIx64 "%016" PRIx64, hash->high, hash->low);
}

static bool fits(int length, size_t capacity) {
  return length >= 0 && (size_t)length < capacity;
}

static bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool hs_cache_folder(const char *section, char *path, size_t capacity) {
  const char *base = getenv("XDG_CACHE_HOME");
  const char *middle = "";
  if (!base || !*base) {
    base = getenv("HOME");
    middle = "/.cache";
  }
  if (!base || !*base ||
      !fits(snprintf(path, capacity, "%s%s/hsc/%s", base, middle, section), capacity))
    return false;
  if (is_folder(path))
    return true;
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, 0700);
    *slash = '/';
  }
  mkdir(path, 0700);
  return is_folder(path);
}

static bool write_all(int file, const char *bytes, size_t size) {
  while (size > 0) {
    ssize_t written = write(file, bytes, size);
    if (written > 0) {
      bytes += written;
      size -= (size_t)written;
    } else if (written == 0 || errno != EINTR) {
      return false;
    }
  }
  return true;
}

bool hs_may_write(size_t size) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur)
    return true;
  errno = EFBIG;
  return false;
}

// A folder's drafts share one label, since a killed writer's own file may never be written again.
bool hs_write_atomically(const char *path, const void *bytes, size_t size) {
  struct stat old;
  char resolved[PATH_MAX], draft[PATH_MAX];
  bool replaces = stat(path, &old) == 0 && S_ISREG(old.st_mode) && realpath(path, resolved);
  const char *target = replaces ? resolved : path;
  int file = hs_may_write(size) ? hs_draft_create(target, "state", 0600, draft) : -1;
  if (file < 0)
    return false;
  if (replaces)
    fchmod(file, (old.st_mode & 0777) | 0600);
  if (write_all(file, bytes, size))
    return hs_draft_finish(file, draft, target);
  hs_draft_discard(file, draft);
  return false;
}

static bool entry_path(const char *section, const hs_hash *key, char path[PATH_MAX]) {
  if (!hs_cache_folder(section, path, PATH_MAX - HS_HASH_TEXT_SIZE - 1))
    return false;
  size_t length = strlen(path);
  path[length] = '/';
  hs_hash_text(key, path + length + 1);
  return true;
}

// An entry is its bytes and then this, which also ties it to its key.
static hs_hash checksum(const hs_hash *key, const void *bytes, size_t size) {
  hs_hash sum = *key;
  hs_hash_bytes(&sum, bytes, size);
  return sum;
}

bool hs_cache_store(const char *section, const hs_hash *key, const void *bytes, size_t size) {
  char path[PATH_MAX];
  char *entry = entry_path(section, key, path) ? malloc(size + sizeof(hs_hash)) : NULL;
  if (!entry)
    return false;
  hs_hash sum = checksum(key, bytes, size);
  memcpy(entry, bytes, size);
  memcpy(entry + size, &sum, sizeof sum);
  bool is_stored = hs_write_atomically(path, entry, size + sizeof sum);
  free(entry);
  return is_stored;
}

static char *read_entry(FILE *file, const hs_hash *key, size_t *size) {
  struct stat status;
  if (fstat(fileno(file), &status) != 0 || status.st_size < (off_t)sizeof(hs_hash))
    return NULL;
  char *entry = malloc((size_t)status.st_size);
  if (entry && fread(entry, (size_t)status.st_size, 1, file) == 1) {
    *size = (size_t)status.st_size - sizeof(hs_hash);
    hs_hash sum = checksum(key, entry, *size);
    if (memcmp(entry + *size, &sum, sizeof sum) == 0)
      return entry;
  }
  free(entry);
  return NULL;
}

void *hs_cache_load(const char *section, const hs_hash *key, size_t *size) {
  char path[PATH_MAX];
  FILE *file = entry_path(section, key, path) ? fopen(path, "rbe") : NULL;
  if (!file)
    return NULL;
  char *entry = read_entry(file, key, size);
  fclose(file);
  return entry;
}
