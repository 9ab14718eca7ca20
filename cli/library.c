#include "cli/library.h"

#include "cli/interface.h"
#include "cli/library_types.h"
#include "codegen/ir/writer.h"
#include "rt/version.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// A template's `@word@` is replaced. Whole lines `@if word`, `@else` and `@end` choose lines.
static const char HEADER_TEMPLATE[] = {
#include "library.h.in.bytes"
    0};
static const char CODE_TEMPLATE[] = {
#include "library.c.in.bytes"
    0};

static const char *name_in(const char *output) {
  const char *slash = strrchr(output, '/');
  return slash ? slash + 1 : output;
}

bool library_check_output(const char *output, hs_error *error) {
  if (!output)
    return hs_fail(error, HS_MISUSED, "name the library with -o DIR/NAME");
  const char *name = name_in(output);
  bool is_identifier = isalpha((unsigned char)*name);
  for (const char *at = name; *at; at++)
    is_identifier &= isalnum((unsigned char)*at) || *at == '_';
  if (!is_identifier)
    return hs_fail(error, HS_MISUSED,
                   "-o DIR/NAME: the name begins C identifiers, so it needs letters, digits and "
                   "'_', not '%s'",
                   name);
  bool is_taken = strncasecmp(name, "hs", 2) == 0 && (name[2] == '\0' || name[2] == '_');
  return !is_taken || hs_fail(error, HS_MISUSED, "the name '%s' is kept for hsc's runtime", name);
}

// ---- Templates ----

typedef struct Filling {
  const char *word, *text; // as a condition, it holds unless the text is empty
} Filling;

static const char *filling_of(const Filling *fillings, const char *word, size_t length) {
  while (fillings->word &&
         (strlen(fillings->word) != length || memcmp(fillings->word, word, length) != 0))
    fillings++;
  return fillings->text;
}

static void fill_line(Writer *out, const char *line, const Filling *fillings) {
  for (const char *mark; (mark = strchr(line, '@'));) {
    size_t length = strcspn(mark + 1, "@");
    write_text(out, arena_string(out->arena, line, mark - line));
    write_text(out, filling_of(fillings, mark + 1, length));
    line = mark + length + 2;
  }
  write_text(out, line);
}

static const char *fill(Arena *arena, const char *template, const Filling *fillings) {
  Writer out = {.arena = arena};
  unsigned failing = 0; // a bit for each open condition, the innermost lowest
  while (*template) {
    const char *line = arena_string(arena, template, strcspn(template, "\n") + 1);
    template += strlen(line);
    if (strncmp(line, "@if ", 4) == 0)
      failing = 2 * failing + !*filling_of(fillings, line + 4, strlen(line) - 5);
    else if (strcmp(line, "@else\n") == 0)
      failing ^= 1;
    else if (strcmp(line, "@end\n") == 0)
      failing /= 2;
    else if (!failing)
      fill_line(&out, line, fillings);
  }
  return writer_text(&out);
}

// ---- The four files ----

// The functions are those that the header's template declares.
static Words exported_names(Arena *arena, const char *name) {
  const char prefix[] = "@name@_";
  Words names = {0};
  for (const char *at = HEADER_TEMPLATE; (at = strstr(at, prefix));) {
    at += strlen(prefix);
    int length = (int)strspn(at, "abcdefghijklmnopqrstuvwxyz_");
    if (at[length] == '(' && at[length + 1] != ')')
      APPEND(arena, names, arena_format(arena, "%s_%.*s", name, length, at));
  }
  return names;
}

// pkg-config splits its fields as a shell does, and "${" begins a variable.
static const char *escaped(Arena *arena, const char *word) {
  char *copy = arena_allocate(arena, 2 * strlen(word) + 1), *end = copy;
  for (; *word; word++) {
    if (strchr(" \t\"'\\#{", *word))
      *end++ = '\\';
    *end++ = *word;
  }
  return copy;
}

// The file is read from other folders than hsc's.
static const char *anchored(Arena *arena, const char *word) {
  char folder[PATH_MAX];
  bool is_relative = strncmp(word, "-L", 2) == 0 && word[2] != '/' && realpath(word + 2, folder);
  return is_relative ? arena_format(arena, "-L%s", folder) : word;
}

static bool check_needs(Words needs, hs_error *error) {
  FOR_EACH(word, needs) {
    if (strpbrk(word, "\r\n"))
      return hs_fail(error, HS_FAILED, "a .pc file cannot hold the line break in '%s'", word);
  }
  return true;
}

static const char *package_text(Arena *arena, const char *name, const char *top, Words needs) {
  const char *more = "";
  FOR_EACH(word, needs)
    more = arena_format(arena, "%s %s", more, escaped(arena, anchored(arena, word)));
  return arena_format(arena,
                      "Name: %s\nDescription: The stream %s, built by hsc\nVersion: %s\n"
                      "Cflags: -I${pcfiledir}\nLibs: -L${pcfiledir} -l%s\nLibs.private:%s\n",
                      name, top, HS_VERSION, name, more);
}

static bool make_folders(Arena *arena, const char *folder, hs_error *error) {
  for (const char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
    const char *path = arena_string(arena, folder, slash + 1 - folder);
    struct stat status;
    if (stat(path, &status) != 0 && mkdir(path, 0777) != 0 && errno != EEXIST)
      return hs_fail(error, HS_FAILED, "cannot create %s: %s", path, strerror(errno));
  }
  return true;
}

static Bytes bytes_of(const char *text) {
  return (Bytes){text, strlen(text)};
}

// Any of the four may well belong to the user's own native code.
static bool may_replace(Arena *arena, const char *path, const char *mark, hs_error *error) {
  Bytes old = {0};
  if (!files_read(arena, path, &old, &(hs_error){0}) || old.size == 0 ||
      memmem(old.data, old.size, mark, strlen(mark)))
    return true;
  return hs_fail(error, HS_MISUSED, "%s would be overwritten, and hsc did not write it", path);
}

bool library_build(Arena *arena, const Request *request, const Toolchain *toolchain,
                   Alternatives alternatives, hs_error *error) {
  const Graph *graph = alternatives.items->graph;
  const hs_interface *interface = interface_describe(arena, graph);
  if (interface->file_count > 0)
    return hs_fail(error, HS_FAILED,
                   "a library's caller gives and takes its items, so it can have no FileReader or "
                   "FileWriter; give %s an input or an output instead",
                   interface->name);
  const char *name = name_in(request->output);
  const char *folder = arena_string(arena, request->output, name - request->output);
  const char *header_path = arena_format(arena, "%s.h", request->output);
  char *capitals = arena_format(arena, "%s", name);
  for (char *at = capitals; *at; at++)
    *at = (char)toupper((unsigned char)*at);
  LibraryTypes types = library_types(arena, name, graph, interface);
  const Filling fillings[] = {{"name", name},
                              {"NAME", capitals},
                              {"top", interface->name},
                              {"version", HS_VERSION},
                              {"options", types.options},
                              {"items", types.items},
                              {"tables", types.tables},
                              {"input", interface->input.kind == HS_ITEM_VOID ? "" : "yes"},
                              {"output", interface->output.kind == HS_ITEM_VOID ? "" : "yes"},
                              {"plain", interface->output.kind == HS_ITEM_PLAIN ? "yes" : ""},
                              {NULL, ""}};
  const char *header = fill(arena, HEADER_TEMPLATE, fillings);
  LibraryBuild build = {
      .name = name,
      .units = alternatives_code(arena, request, alternatives, &(Bytes){0}),
      .entry = arena_format(arena, "%s%s", header, fill(arena, CODE_TEMPLATE, fillings)),
      .exports = exported_names(arena, name)};
  const char *package_path = arena_format(arena, "%s.pc", request->output);
  const char *archive_path = arena_format(arena, "%slib%s.a", folder, name);
  const char *shared_path = arena_format(arena, "%slib%s.so", folder, name);
  const char *symbol = arena_format(arena, "%s_is_ready", name);
  if (!may_replace(arena, header_path, "_HSC_H\n", error) ||
      !may_replace(arena, package_path, ", built by hsc\n", error) ||
      !may_replace(arena, archive_path, symbol, error) ||
      !may_replace(arena, shared_path, symbol, error) ||
      !toolchain_build_library(arena, toolchain, &build, error) ||
      !check_needs(build.needs, error) || !make_folders(arena, folder, error))
    return false;
  const NewFile files[] = {
      {archive_path, build.archive, false},
      {shared_path, build.shared, true},
      {package_path, bytes_of(package_text(arena, name, interface->name, build.needs)), false},
      {header_path, bytes_of(header), false}};
  return files_write_together(files, sizeof files / sizeof *files, error);
}
