#include "rt/plan/occasion.h"

#include "rt/device/cores.h"
#include "rt/plan/choice.h"

#include <dirent.h>
#include <string.h>

// Adds the names in a folder that are `prefix` and a number, in whatever order they are listed.
static void add_nodes(hs_occasion *occasion, const char *folder, const char *prefix) {
  DIR *listing = opendir(folder);
  if (!listing)
    return;
  size_t length = strlen(prefix);
  for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
    const char *name = entry->d_name;
    if (strncmp(name, prefix, length) != 0 || name[length + strspn(name + length, "0123456789")])
      continue;
    hs_hash hash = {0};
    hs_hash_string(&hash, name);
    occasion->devices.low += hash.low;
    occasion->has_device = true;
  }
  closedir(listing);
}

// A driver takes most of a second to list the GPUs, but the kernel has a file for each.
static void add_gpus(hs_occasion *occasion) {
  add_nodes(occasion, "/dev/dri", "renderD");
  add_nodes(occasion, "/dev", "nvidia");
  add_nodes(occasion, "/dev", "dxg");
  add_nodes(occasion, "/dev", "mali");
}

static void add_devices(hs_occasion *occasion, const hs_settings *settings) {
  const char *named = settings->split ? settings->split : settings->devices;
  if (!named) {
    add_gpus(occasion);
    return;
  }
  occasion->has_device = strstr(named, "cl") || strstr(named, "gpu");
  if (occasion->has_device)
    hs_hash_string(&occasion->devices, named);
  if (strstr(named, "gpu"))
    add_gpus(occasion);
}

hs_occasion hs_occasion_of(const hs_interface *interface, const hs_settings *settings,
                           const hs_option_value *options, bool is_lone_item) {
  hs_occasion occasion = {0};
  // With no input, --bench and -i each count other things as items.
  bool has_input = interface->input.kind != HS_ITEM_VOID;
  int64_t numbers[] = {settings->threads ? settings->threads : hs_core_count(), settings->batch,
                       settings->no_overlap, is_lone_item, !has_input && settings->bench};
  hs_hash_bytes(&occasion.settings, numbers, sizeof numbers);
  // Strings are left out: they are paths, which differ from run to run.
  for (int i = 0; i < interface->option_count; i++) {
    const hs_option *option = &interface->options[i];
    const hs_scalar *lanes = options && options[i].is_given ? options[i].lanes : option->value;
    if (options && options[i].items)
      hs_hash_bytes(&occasion.settings, options[i].sizes, option->rank * sizeof *options[i].sizes);
    for (int lane = 0; lane < option->lanes; lane++)
      hs_hash_bytes(&occasion.settings, &lanes[lane],
                    option->scalar == HS_FLOAT ? sizeof(float) : sizeof *lanes);
  }
  add_devices(&occasion, settings);
  return occasion;
}

const hs_program *hs_alternative_program(const hs_alternative *alternative,
                                         const hs_option_value *options) {
  const hs_interface *interface = alternative->program->interface;
  for (int i = 0; options && i < interface->option_count; i++) {
    const hs_option *option = &interface->options[i];
    if (option->element && !option->is_required && !option->is_fixed && options[i].is_given)
      return alternative->program;
  }
  return alternative->for_defaults ? alternative->for_defaults : alternative->program;
}

// What is known of an alternative without kernels holds whatever devices come and go.
uint64_t hs_occasion_subject(const hs_occasion *occasion, const hs_alternative *alternative) {
  hs_hash hash = occasion->settings;
  hs_hash_string(&hash, alternative->name);
  if (alternative->has_kernels)
    hs_hash_bytes(&hash, &occasion->devices, sizeof occasion->devices);
  return hash.low;
}

hs_field hs_occasion_field(const hs_occasion *occasion, const hs_alternatives *alternatives) {
  hs_field field = {0};
  for (int i = 0; i < alternatives->count; i++) {
    const hs_alternative *alternative = &alternatives->items[i];
    if (i > 0 && alternative->is_for_gpu && !occasion->has_device)
      continue;
    field.indices[field.count] = i;
    field.subjects[field.count++] = hs_occasion_subject(occasion, alternative);
  }
  return field;
}

int hs_occasion_choose(const hs_alternatives *alternatives, const hs_interface *interface,
                       const hs_job *job, const hs_candidate *candidate) {
  if (alternatives->count == 1)
    return 0;
  hs_history *history =
      hs_history_open(&(hs_hash){alternatives->identity[0], alternatives->identity[1]});
  hs_occasion occasion =
      hs_occasion_of(interface, &job->settings, job->options, candidate->is_lone_item);
  hs_field field = hs_occasion_field(&occasion, alternatives);
  hs_choice choice = hs_choose(history, field.subjects, field.count, candidate->size);
  hs_history_close(history);
  return field.indices[choice.index];
}
