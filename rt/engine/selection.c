#include "rt/engine/selection.h"

#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789";

// Returns false if the name is no device's.
static bool add_device(hs_selection *selection, const char *name, size_t length, double weight,
                       bool *is_repeated) {
  long location = 0;
  if (length == 3 && strncmp(name, "gpu", 3) == 0) {
    *is_repeated = selection->names_gpus;
    selection->names_gpus = true;
    selection->gpu_weight = weight;
    return true;
  }
  if (length > 2 && length < 10 && strncmp(name, "cl", 2) == 0 &&
      strspn(name + 2, digits) == length - 2)
    location = strtol(name + 2, NULL, 10) + 1;
  else if (length != 3 || strncmp(name, "cpu", 3) != 0)
    return false;
  if (location >= HS_MAX_DEVICES) {
    selection->beyond = location - 1;
    return true;
  }
  *is_repeated = selection->named >> location & 1;
  selection->named |= 1U << location;
  selection->weights[location] = weight;
  return true;
}

// Parses "=30", "=12.5" or "=30%", which must fill `length`.
static bool parse_weight(const char *text, size_t length, double *weight) {
  if (length < 2 || length > 20 || text[0] != '=')
    return false;
  size_t number = strspn(text + 1, "0123456789.");
  char *end;
  *weight = strtod(text + 1, &end);
  return number > 0 && end == text + 1 + number && end + (*end == '%') == text + length;
}

bool hs_selection_parse(hs_selection *selection, const char *text, bool is_split, hs_error *error) {
  const char *flag = is_split ? "--split" : "--devices";
  *selection = (hs_selection){0};
  double total = 0;
  for (const char *item = text; item;) {
    size_t length = strcspn(item, ",");
    size_t name_length = is_split ? strcspn(item, ",=") : length;
    double weight = 1;
    bool is_repeated = false;
    if (is_split && !parse_weight(item + name_length, length - name_length, &weight))
      return hs_fail(error, HS_MISUSED, "--split takes shares such as cpu=30,cl0=70, not '%s'",
                     text);
    if (!add_device(selection, item, name_length, weight, &is_repeated))
      return hs_fail(error, HS_MISUSED, "%s: '%.*s' is not a device; use cpu, gpu, cl0, cl1, ...",
                     flag, (int)name_length, item);
    if (is_repeated && is_split)
      return hs_fail(error, HS_MISUSED, "--split names %.*s twice", (int)name_length, item);
    total += weight;
    item = item[length] ? item + length + 1 : NULL;
  }
  return !text || total > 0 || hs_fail(error, HS_MISUSED, "--split gives no device a share");
}

bool hs_selection_needs_opencl(const hs_selection *selection) {
  return selection->named > 1 || selection->names_gpus || selection->beyond;
}

bool hs_selection_resolve(hs_selection *selection, const hs_opencl_catalog *catalog,
                          hs_error *error) {
  int gpus = 0;
  while (gpus < catalog->count && catalog->devices[gpus].is_gpu)
    gpus++;
  return hs_selection_resolve_among(selection, catalog->count, gpus, error);
}

bool hs_selection_resolve_among(hs_selection *selection, int count, int gpus, hs_error *error) {
  unsigned missing = selection->named >> (count + 1);
  if (missing || selection->beyond)
    return hs_fail(error, HS_FAILED, "there is no device cl%ld; see --list-devices",
                   missing ? (long)count + __builtin_ctz(missing) : selection->beyond);
  if (!selection->names_gpus)
    return true;
  if (gpus == 0)
    return hs_fail(error, HS_FAILED, "there is no gpu device; see --list-devices");
  for (int i = 1; i <= gpus; i++) {
    selection->named |= 1U << i;
    selection->weights[i] += selection->gpu_weight / gpus;
  }
  selection->names_gpus = false;
  return true;
}

bool hs_selection_sharers(const hs_selection *split, const hs_selection *devices, unsigned *sharers,
                          hs_error *error) {
  *sharers = 0;
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    *sharers |= (unsigned)(split->weights[i] > 0) << i;
  return !devices || !(*sharers & ~devices->named) ||
         hs_fail(error, HS_MISUSED, "--split gives a share to a device that --devices leaves out");
}
