//   <profile version="1">
//     <platform>...</platform>
//     <split shares="cpu=100"/> <split shares="cpu=90,cl0=10"/> ...
//     <case program="sobel" size="64x64">
//       <counts operations="1e+06" .../>    those that are 0 are left out
//       <seconds>2.1e-06 - ...</seconds>    one for each split; "-" if it was not measured
//     </case>
//   </profile>
#include "tune/profile.h"

#include "rt/plan/machine_xml.h"
#include "tune/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <libxml/parser.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NUMBER_TEXT_SIZE = 16 };

static const double most_count = 1e24, least_seconds = 1e-15, most_seconds = 1e9;

static const struct {
  const char *name;
  size_t offset;
} COUNTS[] = {
#define DESCRIBE(name) {#name, offsetof(hs_counts, name)},
    HS_COUNTS(DESCRIBE)
#undef DESCRIBE
};
enum { COUNT_COUNT = sizeof COUNTS / sizeof *COUNTS };

static double count_at(const hs_counts *counts, int index) {
  return *(const double *)((const char *)counts + COUNTS[index].offset);
}

bool counts_set(hs_counts *counts, const char *name, double value) {
  for (int i = 0; i < COUNT_COUNT; i++) {
    if (strcmp(COUNTS[i].name, name) == 0) {
      *(double *)((char *)counts + COUNTS[i].offset) = value;
      return true;
    }
  }
  return false;
}

static bool is_count(double value) {
  return value >= 0 && value <= most_count;
}

static bool is_time(double seconds) {
  return seconds >= least_seconds && seconds <= most_seconds;
}

// ---- Splits ----

void split_text(const Split *split, char text[SPLIT_TEXT_SIZE]) {
  int length = 0;
  text[0] = '\0';
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    if (split->percent[i] > 0)
      length += snprintf(text + length, SPLIT_TEXT_SIZE - length, "%s%s=%d", length ? "," : "",
                         hs_device_name(i), split->percent[i]);
}

static bool parse_split(const char *text, Split *split) {
  *split = (Split){0};
  for (;;) {
    size_t length = strcspn(text, "=");
    int device = 0;
    while (device < HS_MAX_DEVICES && (strlen(hs_device_name(device)) != length ||
                                       strncmp(hs_device_name(device), text, length) != 0))
      device++;
    if (device == HS_MAX_DEVICES || text[length] != '=' || split->percent[device] > 0)
      return false;
    char *end;
    long percent = strtol(text + length + 1, &end, 10);
    if (end == text + length + 1 || percent < 0 || percent > 100)
      return false;
    split->percent[device] = (unsigned char)percent;
    if (*end != ',')
      return *end == '\0';
    text = end + 1;
  }
}

static bool suits_machine(const Split *split, const hs_machine *machine) {
  int total = 0;
  int absent = 0;
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    *(i < machine->count ? &total : &absent) += split->percent[i];
  return total == 100 && absent == 0;
}

// The profile's count of splits if it has no such split.
static int find_split(const Profile *profile, const Split *split) {
  int index = 0;
  while (index < profile->split_count && memcmp(&profile->splits[index], split, sizeof *split) != 0)
    index++;
  return index;
}

unsigned profile_devices(const Profile *profile) {
  unsigned devices = 0;
  for (int split = 0; split < profile->split_count; split++)
    for (int i = 0; i < HS_MAX_DEVICES; i++)
      devices |= (unsigned)(profile->splits[split].percent[i] > 0) << i;
  return devices;
}

// ---- Cases ----

static Case *find_case(const Profile *profile, const char *program, const char *size) {
  for (int i = 0; i < profile->case_count; i++)
    if (strcmp(profile->cases[i].program, program) == 0 &&
        strcmp(profile->cases[i].size, size) == 0)
      return &profile->cases[i];
  return NULL;
}

static Case *add_case(Profile *profile, const char *program, const char *size) {
  Case added = {0};
  if (!*program || !*size || strlen(program) >= sizeof added.program ||
      strlen(size) >= sizeof added.size)
    return NULL;
  snprintf(added.program, sizeof added.program, "%s", program);
  snprintf(added.size, sizeof added.size, "%s", size);
  profile->cases = make_room(profile->cases, profile->case_count, sizeof added);
  profile->cases[profile->case_count] = added;
  return &profile->cases[profile->case_count++];
}

const Case *profile_case(const Profile *profile, const char *program, const char *size) {
  return find_case(profile, program, size);
}

double profile_seconds(const Profile *profile, const char *program, const char *size,
                       const Split *split) {
  const Case *found = find_case(profile, program, size);
  int index = find_split(profile, split);
  return found && index < profile->split_count ? found->seconds[index] : 0;
}

bool profile_record(Profile *profile, const char *program, const char *size,
                    const hs_counts *counts, const Split *split, double seconds) {
  int index = find_split(profile, split);
  if (index == PROFILE_MOST_SPLITS || !suits_machine(split, &profile->machine) || !is_time(seconds))
    return false;
  for (int i = 0; i < COUNT_COUNT; i++)
    if (!is_count(count_at(counts, i)))
      return false;
  hs_counts kept = *counts; // they may be those of a case that moves
  Case *found = find_case(profile, program, size);
  found = found ? found : add_case(profile, program, size);
  if (!found)
    return false;
  if (index == profile->split_count)
    profile->splits[profile->split_count++] = *split;
  found->counts = kept;
  found->seconds[index] = seconds;
  return true;
}

void profile_free(Profile *profile) {
  free(profile->cases);
  profile->cases = NULL;
  profile->case_count = profile->split_count = 0;
}

// ---- Reading ----

static bool is_named(const xmlNode *node, const char *name) {
  return node->type == XML_ELEMENT_NODE && strcmp((const char *)node->name, name) == 0;
}

static const xmlNode *child_named(const xmlNode *parent, const char *name) {
  const xmlNode *child = parent->children;
  while (child && !is_named(child, name))
    child = child->next;
  return child;
}

// Empty unless the children are one plain text.
static const char *text_of(const xmlNode *children) {
  bool is_plain = children && children->type == XML_TEXT_NODE && !children->next;
  return is_plain && children->content ? (const char *)children->content : "";
}

static const char *attribute(const xmlNode *element, const char *name) {
  for (const xmlAttr *each = element->properties; each; each = each->next)
    if (strcmp((const char *)each->name, name) == 0)
      return text_of(each->children);
  return "";
}

static bool refuse(const xmlNode *element, const char *wanted, const char *found, hs_error *error) {
  return hs_fail(error, HS_FAILED, "line %d: <%s> needs %s%s%.40s%s", element->line,
                 (const char *)element->name, wanted, found ? ", not '" : "", found ? found : "",
                 found ? "'" : "");
}

static bool read_split(Profile *profile, const xmlNode *element, hs_error *error) {
  const char *text = attribute(element, "shares");
  Split split;
  if (!parse_split(text, &split) || !suits_machine(&split, &profile->machine))
    return refuse(element, "shares of the platform's devices that sum to 100", text, error);
  if (find_split(profile, &split) < profile->split_count)
    return refuse(element, "shares that no earlier split has", text, error);
  if (profile->split_count == PROFILE_MOST_SPLITS)
    return hs_fail(error, HS_FAILED, "it has more than %d splits", PROFILE_MOST_SPLITS);
  profile->splits[profile->split_count++] = split;
  return true;
}

// Unknown counts are ignored, so that a profile outlives one that is dropped.
static bool read_counts(hs_counts *counts, const xmlNode *element, hs_error *error) {
  for (const xmlAttr *each = element->properties; each; each = each->next) {
    const char *text = text_of(each->children);
    char *end;
    double value = strtod(text, &end);
    if (counts_set(counts, (const char *)each->name, value) &&
        (end == text || *end || !is_count(value)))
      return refuse(element, "numbers from 0 to 1e24", text, error);
  }
  return true;
}

static bool read_seconds(double *seconds, int count, const xmlNode *element, hs_error *error) {
  static const char spaces[] = " \t\r\n";
  const char *text = text_of(element->children);
  int index = 0;
  for (text += strspn(text, spaces); *text && index < count; index++) {
    size_t length = strcspn(text, spaces);
    char *end;
    seconds[index] = strtod(text, &end);
    if (!(length == 1 && *text == '-') && (end != text + length || !is_time(seconds[index])))
      return refuse(element, "positive times, or - where there is none", text, error);
    text += length + strspn(text + length, spaces);
  }
  return (index == count && !*text) || refuse(element, "one entry for each split", NULL, error);
}

static bool read_case(Profile *profile, const xmlNode *element, hs_error *error) {
  const char *program = attribute(element, "program");
  const char *size = attribute(element, "size");
  const xmlNode *counts = child_named(element, "counts");
  const xmlNode *seconds = child_named(element, "seconds");
  if (!counts || !seconds)
    return refuse(element, "<counts> and <seconds>", NULL, error);
  if (find_case(profile, program, size))
    return refuse(element, "a size that its program has not had yet", size, error);
  Case *added = add_case(profile, program, size);
  if (!added)
    return refuse(element, "a program of 1 to 127 bytes and a size of 1 to 31", NULL, error);
  return read_counts(&added->counts, counts, error) &&
         read_seconds(added->seconds, profile->split_count, seconds, error);
}

static bool read_root(Profile *profile, const xmlNode *root, hs_error *error) {
  if (!root || !is_named(root, "profile"))
    return hs_fail(error, HS_FAILED, "it does not start with <profile>");
  const char *version = attribute(root, "version");
  char *end;
  if (strtol(version, &end, 10) != PROFILE_VERSION || *end)
    return hs_fail(error, HS_FAILED, "its version is '%.40s', and this hsc reads version %d",
                   version, PROFILE_VERSION);
  const xmlNode *platform = child_named(root, "platform");
  if (!platform)
    return refuse(root, "a <platform>", NULL, error);
  if (!hs_machine_from_xml(&profile->machine, platform, error))
    return false;
  for (const xmlNode *child = root->children; child; child = child->next)
    if (is_named(child, "split") && !read_split(profile, child, error))
      return false;
  for (const xmlNode *child = root->children; child; child = child->next)
    if (is_named(child, "case") && !read_case(profile, child, error))
      return false;
  return true;
}

static bool read_file(Profile *profile, int file, hs_error *error) {
  struct stat status;
  if (fstat(file, &status) == 0 && S_ISDIR(status.st_mode))
    return hs_fail(error, HS_FAILED, "%s", strerror(EISDIR));
  xmlDoc *document =
      xmlReadFd(file, NULL, NULL, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  if (!document) {
    const xmlError *fault = xmlGetLastError();
    return hs_fail(error, HS_FAILED, "line %d: it is not well-formed XML", fault ? fault->line : 1);
  }
  bool is_read = read_root(profile, xmlDocGetRootElement(document), error);
  xmlFreeDoc(document);
  return is_read;
}

bool profile_read(Profile *profile, const char *path, hs_error *error) {
  memset(profile, 0, sizeof *profile);
  hs_error reason = {0};
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return hs_fail(error, HS_FAILED, "cannot read the profile %s: %s", path, strerror(errno));
  bool is_read = read_file(profile, file, &reason);
  close(file);
  if (is_read)
    return true;
  profile_free(profile);
  return hs_fail(error, HS_FAILED, "cannot read the profile %s: %s", path, reason.message);
}

// ---- Writing ----

static xmlNode *add_element(xmlNode *parent, const char *name, const char *text) {
  return allocated(xmlNewTextChild(parent, NULL, BAD_CAST name, BAD_CAST text));
}

static void add_attribute(xmlNode *element, const char *name, const char *text) {
  allocated(xmlNewProp(element, BAD_CAST name, BAD_CAST text));
}

static void write_case(xmlNode *root, const Case *written, int split_count) {
  xmlNode *element = add_element(root, "case", NULL);
  add_attribute(element, "program", written->program);
  add_attribute(element, "size", written->size);
  xmlNode *counts = add_element(element, "counts", NULL);
  char text[PROFILE_MOST_SPLITS * NUMBER_TEXT_SIZE] = "";
  for (int i = 0; i < COUNT_COUNT; i++) {
    snprintf(text, sizeof text, "%.6g", count_at(&written->counts, i));
    if (count_at(&written->counts, i) > 0)
      add_attribute(counts, COUNTS[i].name, text);
  }
  int length = 0;
  for (int i = 0; i < split_count; i++) {
    double seconds = written->seconds[i];
    length += seconds > 0 ? snprintf(text + length, NUMBER_TEXT_SIZE, " %.6g", seconds)
                          : snprintf(text + length, NUMBER_TEXT_SIZE, " -");
  }
  add_element(element, "seconds", length ? text + 1 : "");
}

bool profile_write(const Profile *profile, const char *path, hs_error *error) {
  xmlDoc *document = allocated(xmlNewDoc(BAD_CAST "1.0"));
  xmlNode *root = allocated(xmlNewNode(NULL, BAD_CAST "profile"));
  xmlDocSetRootElement(document, root);
  char text[SPLIT_TEXT_SIZE];
  snprintf(text, sizeof text, "%d", PROFILE_VERSION);
  add_attribute(root, "version", text);
  xmlAddChild(root, allocated(hs_machine_to_xml(&profile->machine)));
  for (int i = 0; i < profile->split_count; i++) {
    split_text(&profile->splits[i], text);
    add_attribute(add_element(root, "split", NULL), "shares", text);
  }
  for (int i = 0; i < profile->case_count; i++)
    write_case(root, &profile->cases[i], profile->split_count);
  xmlChar *bytes;
  int size;
  xmlDocDumpFormatMemoryEnc(document, &bytes, &size, "UTF-8", 1);
  xmlFreeDoc(document);
  bool is_written = hs_write_atomically(path, allocated(bytes), size) ||
                    hs_fail(error, HS_FAILED, "cannot write %s: %s", path, strerror(errno));
  xmlFree(bytes);
  return is_written;
}
