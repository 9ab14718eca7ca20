// A machine as a <platform> element. libxml2 is opened when it is wanted, so nothing here makes a
// program depend on it.
#ifndef RT_PLAN_MACHINE_XML_H
#define RT_PLAN_MACHINE_XML_H

#include "rt/plan/machine.h"

#include <libxml/tree.h>
#include <limits.h>

enum { HS_PLATFORM_VERSION = 1 };

// Unknown elements and attributes are ignored. The error gives the line, but not the file. After a
// failure, `machine` is as it was.
bool hs_machine_from_xml(hs_machine *machine, const xmlNode *element, hs_error *error);
// The same for a whole document in memory.
bool hs_machine_parse(hs_machine *machine, const char *text, size_t size, hs_error *error);

// An element of no document, for the caller to adopt or free. It reads back exactly. NULL if
// libxml2 is missing or memory ran out.
xmlNode *hs_machine_to_xml(const hs_machine *machine);

// Where the cache keeps platform.xml. False if there is no cache.
bool hs_machine_path(char path[PATH_MAX]);

#endif
