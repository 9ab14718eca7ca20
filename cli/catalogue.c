#include "cli/catalogue.h"

#include "lang/syntax/parser.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const LIBRARIES[] = {"image", "signal", "prelude"};
static const char EXAMPLE[] = "Example:";

typedef struct Reader {
  Arena *arena;
  Diagnostics *diagnostics;
  const SourcePaths *paths;
  const char *name;
  Catalogue *catalogue;
  Words visited;
} Reader;

// ---- Comments ----

static const char *start_of_line(const char *text, const char *at) {
  while (at > text && at[-1] != '\n')
    at--;
  return at;
}

static void read_comment(Arena *arena, Listing *listing) {
  const AstStream *stream = listing->stream;
  Location start = stream->input ? stream->input->location : stream->keyword;
  const char *text = start.source->text, *end = start_of_line(text, text + start.offset);
  const char *line = end;
  while (line > text && strncmp(start_of_line(text, line - 1), "//", 2) == 0)
    line = start_of_line(text, line - 1);
  for (; line < end; line += strcspn(line, "\n") + 1) {
    const char *words = line + 2 + (line[2] == ' ');
    words = arena_string(arena, words, strcspn(words, "\r\n"));
    if (strncmp(words, EXAMPLE, strlen(EXAMPLE)) != 0) {
      APPEND(arena, listing->comment, words);
    } else {
      words += strlen(EXAMPLE);
      APPEND(arena, listing->examples, words + strspn(words, " "));
    }
  }
}

const char *catalogue_summary(Arena *arena, const Listing *listing) {
  char *text = arena_string(arena, "", 0);
  FOR_EACH(line, listing->comment)
    text = arena_format(arena, "%s%s%s", text, *text ? " " : "", line);
  for (char *stop = strstr(text, ". "); stop; stop = strstr(stop + 1, ". ")) {
    if (stop > text && stop[-1] != '.') {
      stop[1] = '\0';
      break;
    }
  }
  return text;
}

// ---- Headers ----

// The source text from one place up to another, on one line.
static const char *text_between(Arena *arena, const char *begin, const char *end) {
  char *text = arena_allocate(arena, end - begin + 1), *to = text;
  for (const char *at = begin; at < end; at++) {
    if (!isspace((unsigned char)*at))
      *to++ = *at;
    else if (to > text && to[-1] != ' ')
      *to++ = ' ';
  }
  return text;
}

static const char *text_at(Arena *arena, Location location) {
  const char *begin = location.source->text + location.offset;
  return text_between(arena, begin, begin + location.length);
}

// A default runs up to the next comma or parenthesis that is not its own.
static const char *parameter_text(Arena *arena, AstVariable parameter, bool with_type) {
  Location name = parameter.name.location;
  const char *text = name.source->text, *end = text + name.offset;
  for (int depth = 0; *end && (depth > 0 || !strchr(",)", *end)); end++) {
    if (*end == '"' && strchr(end + 1, '"'))
      end = strchr(end + 1, '"');
    depth += (strchr("([{", *end) != NULL) - (strchr(")]}", *end) != NULL);
  }
  return text_between(arena, text + (with_type ? parameter.type->location : name).offset, end);
}

const char *catalogue_signature(Arena *arena, const AstStream *stream, bool with_types) {
  const char *text = stream->name.text;
  for (int i = 0; with_types && i < stream->generics.count; i++)
    text = arena_format(arena, "%s%s%s%s", text, i ? ", " : "<", stream->generics.items[i].text,
                        i == stream->generics.count - 1 ? ">" : "");
  for (int i = 0; i < stream->parameters.count; i++)
    text = arena_format(arena, "%s%s%s%s", text, i ? ", " : "(",
                        parameter_text(arena, stream->parameters.items[i], with_types),
                        i == stream->parameters.count - 1 ? ")" : "");
  return text;
}

const char *catalogue_items(Arena *arena, const AstStream *stream) {
  return stream->input ? arena_format(arena, "%s -> %s", text_at(arena, stream->input->location),
                                      text_at(arena, stream->output->location))
                       : "";
}

// ---- Files ----

// Returns the file's real path, or NULL if it has none or was visited before.
static const char *visit(Reader *reader, const char *path) {
  char resolved[PATH_MAX];
  if (!realpath(path, resolved))
    return NULL;
  FOR_EACH(visited, reader->visited) {
    if (strcmp(visited, resolved) == 0)
      return NULL;
  }
  const char *real_path = arena_format(reader->arena, "%s", resolved);
  APPEND(reader->arena, reader->visited, real_path);
  return real_path;
}

static const char *find_import(const Reader *reader, const char *importer, const char *name) {
  const char *slash = strrchr(importer, '/');
  int folder = slash && *name != '/' ? (int)(slash - importer) + 1 : 0;
  const char *path = arena_format(reader->arena, "%.*s%s", folder, importer, name);
  for (int i = 0; i < reader->paths->include.count && access(path, F_OK) != 0; i++)
    path = arena_format(reader->arena, "%s/%s", reader->paths->include.items[i], name);
  return path;
}

static const char *family_of(Arena *arena, const char *library, const char *real_path) {
  const char *folder = library ? arena_format(arena, "/stdlib/%s/", library) : NULL;
  const char *found = folder ? strstr(real_path, folder) : NULL;
  if (!found)
    return NULL;
  const char *name = found + strlen(folder);
  return arena_string(arena, name, strcspn(name, "./"));
}

static int compare_listings(const void *left, const void *right) {
  const Listing *a = left, *b = right;
  int order = strcmp(a->family ? a->family : "", b->family ? b->family : "");
  return order ? order : strcmp(a->stream->name.text, b->stream->name.text);
}

// Whether the text may declare a stream of that name, or import one. Comments do not count.
static bool may_lead_to(const char *text, const char *name) {
  const char *const words[] = {name, "import"};
  for (int i = 0; i < 2; i++) {
    for (const char *at = strstr(text, words[i]); at; at = strstr(at + 1, words[i])) {
      if (strncmp(start_of_line(text, at), "//", 2) != 0)
        return true;
    }
  }
  return false;
}

// A variant is reached through its interface, so it is not listed.
static bool is_wanted(const Reader *reader, const AstStream *stream) {
  const char *name = stream->name.text;
  if (reader->name)
    return strcmp(name, reader->name) == 0;
  return name[strlen(name) - 1] != '_' && !stream->variant.interface.text;
}

// A file that cannot be read is left to the checker.
static void read_file(Reader *reader, const char *path, const char *library) {
  Arena *arena = reader->arena;
  Bytes bytes = {0};
  const char *real_path = visit(reader, path);
  if (!real_path || !files_read(arena, path, &bytes, &(hs_error){0}))
    return;
  const char *extension = strrchr(path, '.');
  Source *source = NEW(arena, Source);
  *source = (Source){.path = path,
                     .text = arena_string(arena, bytes.data, bytes.size),
                     .length = bytes.size,
                     .is_streamit = extension && strcmp(extension, ".str") == 0,
                     .is_library = library != NULL};
  AstDeclarationList declarations;
  if ((reader->name && !may_lead_to(source->text, reader->name)) ||
      !parse_file(arena, reader->diagnostics, source, &declarations))
    return;
  FOR_EACH(declaration, declarations) {
    if (declaration->kind == AST_IMPORT_FILE) {
      read_file(reader, find_import(reader, path, declaration->name.text), library);
    } else if (declaration->kind == AST_STREAM && is_wanted(reader, declaration->stream)) {
      Listing listing = {declaration->stream, library,
                         .family = family_of(arena, library, real_path)};
      read_comment(arena, &listing);
      APPEND(arena, *reader->catalogue, listing);
    }
  }
}

bool catalogue_load(Arena *arena, Diagnostics *diagnostics, const SourcePaths *paths,
                    const char *name, Catalogue *catalogue) {
  *catalogue = (Catalogue){0};
  Reader reader = {arena, diagnostics, paths, name, .catalogue = catalogue};
  int errors = diagnostics_error_count(diagnostics);
  FOR_EACH(path, paths->files)
    read_file(&reader, path, NULL);
  for (size_t i = 0; i < sizeof LIBRARIES / sizeof *LIBRARIES && !(name && catalogue->count); i++) {
    int first = catalogue->count;
    read_file(&reader, arena_format(arena, "%s/%s.hs", paths->library, LIBRARIES[i]), LIBRARIES[i]);
    if (catalogue->count > first)
      qsort(catalogue->items + first, catalogue->count - first, sizeof(Listing), compare_listings);
  }
  return diagnostics_error_count(diagnostics) == errors;
}
