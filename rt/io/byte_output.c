#include "rt/io/byte_output.h"

#include "rt/drafts.h"
#include "rt/io/byte_input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

bool hs_is_standard_output(const char *path) {
  struct stat named, standard;
  if (!path)
    return true;
  // Any number of descriptors may have /dev/null open.
  return stat(path, &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
         !S_ISCHR(named.st_mode) && named.st_dev == standard.st_dev &&
         named.st_ino == standard.st_ino;
}

static size_t folder_length(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (size_t)(slash - path) + 1 : 0;
}

// Replaces path[start..] by `text`.
static bool set_tail(char path[PATH_MAX], size_t start, const char *text) {
  size_t bytes = strlen(text) + 1;
  if (start + bytes > PATH_MAX) {
    errno = ENAMETOOLONG;
    return false;
  }
  memcpy(path + start, text, bytes);
  return true;
}

bool hs_follow_links(const char *path, char target[PATH_MAX]) {
  enum { MAX_LINKS = 40 };
  if (!set_tail(target, 0, path))
    return false;
  for (int links = 0; links < MAX_LINKS; links++) {
    char next[PATH_MAX];
    ssize_t length = readlink(target, next, sizeof next - 1);
    if (length <= 0)
      return true;
    next[length] = '\0';
    if (!set_tail(target, next[0] == '/' ? 0 : folder_length(target), next))
      return false;
  }
  errno = ELOOP;
  return false;
}

// Gives the new file the mode of the old one and, where that is allowed, its owner.
static void inherit(int descriptor, const struct stat *existing) {
  bool has_owner = fchown(descriptor, existing->st_uid, existing->st_gid) == 0;
  fchmod(descriptor, existing->st_mode & (has_owner ? 07777 : 0777));
}

// `existing` describes the file that will be replaced, or is NULL.
static int open_temporary(hs_byte_output *output, const char *path, const struct stat *existing) {
  if ((existing && access(path, W_OK) != 0) || !hs_follow_links(path, output->target))
    return -1;
  int descriptor = hs_draft_create(output->target, output->target + folder_length(output->target),
                                   existing ? 0600 : 0666, output->temporary);
  if (descriptor >= 0 && existing)
    inherit(descriptor, existing);
  return descriptor;
}

// Whoever passes such a name holds the file open, and would not see one that replaced it.
static bool names_descriptor(const char *path) {
  return strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/proc/self/fd/", 14) == 0 ||
         strcmp(path, "/dev/stderr") == 0;
}

static int open_named(hs_byte_output *output, const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return errno == ENOENT && *path ? open_temporary(output, path, NULL) : -1;
  if (S_ISREG(status.st_mode) && !names_descriptor(path))
    return open_temporary(output, path, &status);
  return open(path, O_WRONLY | O_TRUNC | O_CLOEXEC | O_NOCTTY);
}

static bool fail(const hs_byte_output *output, int cause, hs_error *error) {
  return hs_fail(error, HS_FAILED, "cannot write %s: %s", output->name, strerror(cause));
}

void hs_output_open_nothing(hs_byte_output *output, const char *name) {
  memset(output, 0, offsetof(hs_byte_output, buffer));
  output->name = name;
  output->descriptor = output->destination = -1;
}

bool hs_output_open(hs_byte_output *output, const char *path, hs_error *error) {
  hs_output_open_nothing(output, path ? path : "standard output");
  output->is_standard = !path || hs_is_standard_output(path);
  output->descriptor = output->is_standard ? STDOUT_FILENO : open_named(output, path);
  if (output->descriptor < 0)
    return fail(output, errno, error);
  hs_enlarge_pipe(output->descriptor);
  return true;
}

bool hs_output_postpone(hs_byte_output *output, hs_pending *pending, hs_error *error) {
  if (pending && output->temporary[0] &&
      !(hs_draft_set_aside(output->descriptor, output->temporary) &&
        hs_pending_add(pending, output->temporary, output->target)))
    return fail(output, errno, error);
  output->pending = pending;
  return true;
}

void hs_output_divert(hs_byte_output *output, int descriptor) {
  if (output->temporary[0])
    hs_draft_discard(output->descriptor, output->temporary);
  else
    close(output->descriptor);
  output->temporary[0] = '\0';
  output->descriptor = descriptor;
  output->written = output->whole = 0;
}

// Writes the buffer, then `data`.
static void send_bytes(hs_byte_output *output, const void *data, size_t bytes) {
  struct iovec pieces[] = {{output->buffer, output->held}, {(void *)data, bytes}};
  output->held = 0;
  while (!output->failure && pieces[0].iov_len + pieces[1].iov_len > 0) {
    ssize_t count = hs_pipe_pages_write(&output->pages, output->descriptor, pieces, 2);
    if (count < 0) {
      if (errno == EAGAIN)
        poll(&(struct pollfd){.fd = output->descriptor, .events = POLLOUT}, 1, -1);
      else if (errno != EINTR)
        output->failure = errno;
      continue;
    }
    output->written += count;
    for (int i = 0; i < 2 && count > 0; i++) {
      size_t taken = (size_t)count < pieces[i].iov_len ? (size_t)count : pieces[i].iov_len;
      pieces[i].iov_base = (unsigned char *)pieces[i].iov_base + taken;
      pieces[i].iov_len -= taken;
      count -= (ssize_t)taken;
    }
  }
}

void hs_output_write(hs_byte_output *output, const void *data, size_t bytes) {
  if (bytes > sizeof output->buffer - output->held) {
    send_bytes(output, data, bytes);
  } else if (bytes) {
    memcpy(output->buffer + output->held, data, bytes);
    output->held += bytes;
  }
}

void hs_output_print(hs_byte_output *output, const char *format, ...) {
  char text[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  hs_output_write(output, text, strlen(text));
}

hs_outcome hs_output_commit(hs_byte_output *output, size_t item_bytes, hs_error *error) {
  send_bytes(output, NULL, 0);
  if (!output->failure) {
    output->whole = output->written;
    return HS_DONE;
  }
  if (output->failure == EPIPE)
    return HS_ENDED;
  if (item_bytes)
    output->whole = output->written - (output->written - output->whole) % (int64_t)item_bytes;
  fail(output, output->failure, error);
  return HS_BROKE;
}

static bool can_patch(const hs_byte_output *output) {
  struct stat status;
  return fstat(output->descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
         !(fcntl(output->descriptor, F_GETFL) & O_APPEND);
}

bool hs_output_patch(hs_byte_output *output, int64_t offset, const void *data, size_t bytes) {
  send_bytes(output, NULL, 0);
  if (!can_patch(output))
    return false;
  // Standard output need not have begun at the start of its file.
  int64_t start = lseek(output->descriptor, 0, SEEK_CUR) - output->written;
  ssize_t count = pwrite(output->descriptor, data, bytes, start + offset);
  if (count != (ssize_t)bytes && !output->failure)
    output->failure = count < 0 ? errno : EIO;
  return true;
}

int hs_open_scratch(const hs_byte_output *output, const char *name, hs_error *error) {
  const char *folder = getenv("TMPDIR");
  char path[PATH_MAX];
  if (output && output->temporary[0])
    snprintf(path, sizeof path, "%.*s.hsc-XXXXXX", (int)folder_length(output->target),
             output->target);
  else
    snprintf(path, sizeof path, "%s/hsc-XXXXXX", folder && *folder ? folder : P_tmpdir);
  int scratch = mkostemp(path, O_CLOEXEC);
  if (scratch < 0)
    hs_fail(error, HS_FAILED, "cannot create %s, to hold %s until it is complete: %s", path, name,
            strerror(errno));
  else
    unlink(path);
  return scratch;
}

static bool spool(hs_byte_output *output, hs_error *error) {
  int scratch = hs_open_scratch(NULL, output->name, error);
  if (scratch < 0)
    return false;
  output->destination = output->descriptor;
  output->descriptor = scratch;
  return true;
}

bool hs_output_allow_patches(hs_byte_output *output, hs_error *error) {
  return can_patch(output) || spool(output, error);
}

bool hs_output_lend_file(hs_byte_output *output, hs_error *error) {
  return output->temporary[0] || spool(output, error);
}

void hs_output_take_file(hs_byte_output *output) {
  output->whole = output->written = lseek(output->descriptor, 0, SEEK_END);
}

// Sends the first `bytes` of the spool file on, and goes back to the output itself.
static bool unspool(hs_byte_output *output, int64_t bytes, hs_error *error) {
  int spool = output->descriptor;
  output->descriptor = output->destination;
  output->failure = 0;
  output->held = 0;
  for (int64_t done = 0; done < bytes && !output->failure;) {
    size_t wanted =
        bytes - done < HS_OUTPUT_BUFFER_BYTES ? (size_t)(bytes - done) : HS_OUTPUT_BUFFER_BYTES;
    ssize_t count = pread(spool, output->buffer, wanted, done);
    if (count > 0)
      send_bytes(output, output->buffer, (size_t)count);
    else
      output->failure = count < 0 ? errno : EIO;
    done += count;
  }
  close(spool);
  return hs_output_commit(output, 0, error) != HS_BROKE;
}

// A file that is written in place, as by a shell's `>`, is cut back unless more has been added to
// it.
static bool drop_torn_item(const hs_byte_output *output) {
  struct stat status;
  off_t end = lseek(output->descriptor, 0, SEEK_CUR),
        kept = end - (output->written - output->whole);
  return fstat(output->descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
         status.st_size == end && ftruncate(output->descriptor, kept) == 0 &&
         lseek(output->descriptor, kept, SEEK_SET) == kept;
}

bool hs_output_close(hs_byte_output *output, bool keep, hs_error *error) {
  bool is_sent = output->destination < 0 || unspool(output, keep ? output->whole : 0, error);
  hs_pipe_pages_release(&output->pages);
  if (!is_sent) {
    if (!output->is_standard)
      close(output->descriptor);
    return false;
  }
  if (output->failure && !output->temporary[0] && output->whole < output->written)
    drop_torn_item(output);
  if (output->is_standard || output->descriptor < 0)
    return true;
  if (!output->temporary[0])
    return close(output->descriptor) == 0 || fail(output, errno, error);
  if (keep &&
      (output->whole >= output->written || ftruncate(output->descriptor, output->whole) == 0))
    return hs_draft_finish(output->descriptor, output->temporary,
                           output->pending ? NULL : output->target) ||
           fail(output, errno, error);
  hs_draft_discard(output->descriptor, output->temporary);
  return !keep || fail(output, errno, error);
}
