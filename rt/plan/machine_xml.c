#include "rt/plan/machine_xml.h"

#include "rt/library.h"

#include <libxml/parser.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>

// ---- The format ----

typedef enum Kind { COUNT, BYTES, RATE, SECONDS } Kind;

// A number of hs_component, as an attribute of a child of <component> or of <link>.
typedef struct Field {
  const char *element, *attribute;
  Kind kind;
  size_t offset;
} Field;

#define AT(member) offsetof(hs_component, member)

// Each list ends with an empty field. Those of one element stand together.
static const Field COMPONENT_FIELDS[] = {
    {"cores", "count", COUNT, AT(units)},
    {"caches", "core-bytes", BYTES, AT(unit_cache_bytes)},
    {"caches", "shared-bytes", BYTES, AT(shared_cache_bytes)},
    {"memory", "bytes", BYTES, AT(memory_bytes)},
    {"memory", "bytes-per-second", RATE, AT(memory_rate)},
    {"memory", "thread-bytes-per-second", RATE, AT(unit_memory_rate)},
    {"operations-per-second", "integer", RATE, AT(integer_rate)},
    {"operations-per-second", "float", RATE, AT(float_rate)},
    {"operations-per-second", "double", RATE, AT(double_rate)},
    {"operations-per-second", "slow", RATE, AT(slow_rate)},
    {"operations-per-second", "serial", RATE, AT(serial_rate)},
    {"accesses-per-second", "gather", RATE, AT(gather_rate)},
    {"accesses-per-second", "atomic", RATE, AT(atomic_rate)},
    {"seconds", "launch", SECONDS, AT(launch_seconds)},
    {"seconds", "round-trip", SECONDS, AT(round_trip_seconds)},
    {"seconds", "start", SECONDS, AT(start_seconds)},
    {0}};

static const Field LINK_FIELDS[] = {{"up", "latency-seconds", SECONDS, AT(up.latency)},
                                    {"up", "bytes-per-second", RATE, AT(up.bytes_per_second)},
                                    {"down", "latency-seconds", SECONDS, AT(down.latency)},
                                    {"down", "bytes-per-second", RATE, AT(down.bytes_per_second)},
                                    {"duplex", "bytes-per-second", RATE, AT(duplex_rate)},
                                    {0}};

static const struct {
  double least, most;
  bool is_whole;
  const char *description;
} KINDS[] = {[COUNT] = {1, 1e6, true, "a whole number from 1 to 1000000"},
             [BYTES] = {0, 1e18, true, "a whole number from 0 to 1e18"},
             [RATE] = {1, 1e21, false, "a rate from 1 to 1e21"},
             [SECONDS] = {0, 1e6, false, "a time from 0 to 1000000 seconds"}};

static double field_get(const Field *field, const hs_component *component) {
  const void *place = (const char *)component + field->offset;
  if (field->kind == COUNT)
    return *(const int *)place;
  return field->kind == BYTES ? (double)*(const int64_t *)place : *(const double *)place;
}

static void field_set(const Field *field, hs_component *component, double value) {
  void *place = (char *)component + field->offset;
  if (field->kind == COUNT)
    *(int *)place = (int)value;
  else if (field->kind == BYTES)
    *(int64_t *)place = (int64_t)value;
  else
    *(double *)place = value;
}

const char *hs_device_name(int location) {
  static const char *const NAMES[HS_MAX_DEVICES] = {"cpu",  "cl0",  "cl1",  "cl2", "cl3", "cl4",
                                                    "cl5",  "cl6",  "cl7",  "cl8", "cl9", "cl10",
                                                    "cl11", "cl12", "cl13", "cl14"};
  return NAMES[location];
}

// ---- The library ----

// clang-format off
#define XML_FUNCTIONS(X)                                                                           \
  X(InitParser) X(NewParserCtxt) X(CtxtReadMemory) X(FreeParserCtxt) X(CtxtGetLastError)           \
  X(DocGetRootElement) X(FreeDoc) X(NewNode) X(NewChild) X(NewProp) X(FreeNode)
// clang-format on

typedef struct Library {
#define DECLARE(name) __typeof__(xml##name) *(name);
  XML_FUNCTIONS(DECLARE)
#undef DECLARE
} Library;

// Structures differ between versions, so it must be the header's own. The library stays loaded.
static bool load(Library *xml) {
  void *library =
      dlopen(LIBXML_VERSION < 21400 ? "libxml2.so.2" : "libxml2.so.16", RTLD_LAZY | RTLD_LOCAL);
  bool is_whole = library != NULL;
#define FIND(name) is_whole = is_whole && hs_find_function(library, "xml" #name, &xml->name);
  XML_FUNCTIONS(FIND)
#undef FIND
  if (is_whole)
    xml->InitParser();
  return is_whole;
}

// ---- Reading ----

static bool is_element(const xmlNode *node, const char *name) {
  return node->type == XML_ELEMENT_NODE && strcmp((const char *)node->name, name) == 0;
}

static const xmlNode *child_of(const xmlNode *parent, const char *name) {
  const xmlNode *child = parent->children;
  while (child && !is_element(child, name))
    child = child->next;
  return child;
}

// It is empty if it is missing, or refers to an entity.
static const char *attribute_of(const xmlNode *element, const char *name) {
  for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
    const xmlNode *text = attribute->children;
    if (strcmp((const char *)attribute->name, name) == 0 && text && text->type == XML_TEXT_NODE &&
        text->content && !text->next)
      return (const char *)text->content;
  }
  return "";
}

static bool has_value(const xmlNode *element, const char *name, const char *value) {
  return strcmp(attribute_of(element, name), value) == 0;
}

static bool refuse(const xmlNode *element, const char *name, const char *wanted, hs_error *error) {
  return hs_fail(error, HS_FAILED, "line %d: %s of <%s> must be %s, not '%.40s'", element->line,
                 name, (const char *)element->name, wanted, attribute_of(element, name));
}

// Not a number unless that is all of the text. The host program's locale is no part of the format.
static double parse_number(const char *text) {
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  if (!plain)
    return NAN;
  char *end;
  double value = strtod_l(text, &end, plain);
  freelocale(plain);
  return end > text && !*end ? value : NAN;
}

static bool read_fields(hs_component *component, const Field *fields, const xmlNode *parent,
                        hs_error *error) {
  for (const Field *field = fields; field->element; field++) {
    const xmlNode *element = child_of(parent, field->element);
    if (!element)
      return hs_fail(error, HS_FAILED, "line %d: <%s> lacks <%s>", parent->line,
                     (const char *)parent->name, field->element);
    double value = parse_number(attribute_of(element, field->attribute));
    if (!(value >= KINDS[field->kind].least && value <= KINDS[field->kind].most) ||
        (KINDS[field->kind].is_whole && value != floor(value)))
      return refuse(element, field->attribute, KINDS[field->kind].description, error);
    field_set(field, component, value);
  }
  return true;
}

static bool read_link(hs_component *component, int location, const xmlNode *platform,
                      hs_error *error) {
  for (const xmlNode *link = platform->children; link; link = link->next)
    if (is_element(link, "link") && has_value(link, "from", "cpu") &&
        has_value(link, "to", hs_device_name(location)))
      return read_fields(component, LINK_FIELDS, link, error);
  return hs_fail(error, HS_FAILED, "line %d: <platform> lacks a <link> from cpu to %s",
                 platform->line, hs_device_name(location));
}

static bool read_component(hs_machine *machine, const xmlNode *element, hs_error *error) {
  int location = machine->count++;
  if (location == HS_MAX_DEVICES)
    return hs_fail(error, HS_FAILED, "line %d: there are more than %d components", element->line,
                   HS_MAX_DEVICES);
  if (!has_value(element, "name", hs_device_name(location)))
    return refuse(element, "name", hs_device_name(location), error);
  hs_component *component = &machine->devices[location];
  component->is_gpu = location > 0 && has_value(element, "kind", "gpu");
  if (!component->is_gpu && !has_value(element, "kind", "cpu"))
    return refuse(element, "kind", location > 0 ? "cpu or gpu" : "cpu", error);
  snprintf(component->model, sizeof component->model, "%s", attribute_of(element, "model"));
  snprintf(component->driver, sizeof component->driver, "%s", attribute_of(element, "driver"));
  return read_fields(component, COMPONENT_FIELDS, element, error) &&
         (location == 0 || read_link(component, location, element->parent, error));
}

bool hs_machine_from_xml(hs_machine *machine, const xmlNode *element, hs_error *error) {
  if (!element || !is_element(element, "platform"))
    return hs_fail(error, HS_FAILED, "there is no <platform> element");
  if (parse_number(attribute_of(element, "version")) != HS_PLATFORM_VERSION)
    return hs_fail(error, HS_FAILED, "line %d: the platform has version '%.40s', and hsc reads %d",
                   element->line, attribute_of(element, "version"), HS_PLATFORM_VERSION);
  hs_machine result = {.is_measured = has_value(element, "rates", "measured")};
  if (!result.is_measured && !has_value(element, "rates", "guessed"))
    return refuse(element, "rates", "measured or guessed", error);
  for (const xmlNode *child = element->children; child; child = child->next)
    if (is_element(child, "component") && !read_component(&result, child, error))
      return false;
  if (result.count == 0)
    return hs_fail(error, HS_FAILED, "line %d: <platform> lacks <component>", element->line);
  *machine = result;
  return true;
}

static void explain_syntax(const xmlError *fault, hs_error *error) {
  if (fault && fault->message)
    hs_fail(error, HS_FAILED, "line %d: not well-formed XML: %.*s", fault->line,
            (int)strcspn(fault->message, "\n"), fault->message);
  else
    hs_fail(error, HS_FAILED, "not well-formed XML");
}

// With these options the parser opens nothing, leaves entities as they are, and prints nothing.
bool hs_machine_parse(hs_machine *machine, const char *text, size_t size, hs_error *error) {
  enum { OPTIONS = XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING };
  Library xml;
  if (!load(&xml))
    return hs_fail(error, HS_FAILED, "it needs libxml2, which did not load: %s", dlerror());
  xmlParserCtxt *parser = xml.NewParserCtxt();
  if (!parser)
    return hs_fail(error, HS_FAILED, "out of memory");
  xmlDoc *document = xml.CtxtReadMemory(parser, text, (int)size, NULL, NULL, OPTIONS);
  bool is_read = false;
  if (!document)
    explain_syntax(xml.CtxtGetLastError(parser), error);
  else if (document->intSubset)
    hs_fail(error, HS_FAILED, "a platform file may not have a DOCTYPE");
  else
    is_read = hs_machine_from_xml(machine, xml.DocGetRootElement(document), error);
  xml.FreeDoc(document);
  xml.FreeParserCtxt(parser);
  return is_read;
}

// ---- Writing ----

typedef struct Writer {
  Library xml;
  bool has_failed;
} Writer;

static xmlNode *add_element(Writer *writer, xmlNode *parent, const char *name) {
  xmlNode *element = writer->xml.NewChild(parent, NULL, BAD_CAST name, NULL);
  writer->has_failed |= !element;
  return element;
}

static void add_text(Writer *writer, xmlNode *element, const char *name, const char *text) {
  writer->has_failed |= !element || !writer->xml.NewProp(element, BAD_CAST name, BAD_CAST text);
}

// With the fewest digits that read back exactly.
static void add_number(Writer *writer, xmlNode *element, const char *name, double value,
                       bool is_whole) {
  char text[32];
  snprintf(text, sizeof text, "%.0f", value);
  for (int digits = 1; !is_whole && digits <= 17; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, value);
    if (parse_number(text) == value)
      break;
  }
  add_text(writer, element, name, text);
}

static void add_fields(Writer *writer, xmlNode *parent, const Field *fields,
                       const hs_component *component) {
  xmlNode *element = NULL;
  for (const Field *field = fields; field->element; field++) {
    if (field == fields || strcmp(field->element, field[-1].element) != 0)
      element = add_element(writer, parent, field->element);
    add_number(writer, element, field->attribute, field_get(field, component),
               KINDS[field->kind].is_whole);
  }
}

xmlNode *hs_machine_to_xml(const hs_machine *machine) {
  Writer writer = {0};
  xmlNode *platform = load(&writer.xml) ? writer.xml.NewNode(NULL, BAD_CAST "platform") : NULL;
  if (!platform)
    return NULL;
  add_number(&writer, platform, "version", HS_PLATFORM_VERSION, true);
  add_text(&writer, platform, "rates", machine->is_measured ? "measured" : "guessed");
  for (int i = 0; i < machine->count; i++) {
    const hs_component *device = &machine->devices[i];
    xmlNode *component = add_element(&writer, platform, "component");
    add_text(&writer, component, "name", hs_device_name(i));
    add_text(&writer, component, "kind", device->is_gpu ? "gpu" : "cpu");
    add_text(&writer, component, "model", device->model);
    add_text(&writer, component, "driver", device->driver);
    add_fields(&writer, component, COMPONENT_FIELDS, device);
  }
  for (int i = 1; i < machine->count; i++) {
    xmlNode *link = add_element(&writer, platform, "link");
    add_text(&writer, link, "from", "cpu");
    add_text(&writer, link, "to", hs_device_name(i));
    add_fields(&writer, link, LINK_FIELDS, &machine->devices[i]);
  }
  if (!writer.has_failed)
    return platform;
  writer.xml.FreeNode(platform);
  return NULL;
}
