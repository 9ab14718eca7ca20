#include "lang/check/imports.h"

#include "lang/syntax/parser.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FIRST_READ_BYTES = 1 << 15, MAX_SOURCE_BYTES = 1 << 26 };

static const char *const library_files[] = {"prelude.hs", "math.hs"};

typedef struct Loader {
  Checker *checker;
  Arena *arena;
  const SourcePaths *paths;
  LIST(Module *) loaded;
} Loader;

// Returns 0, or an errno value. It does not seek, so that a pipe can be read.
static int read_text(Arena *arena, FILE *file, Source *source) {
  char *text = NULL;
  size_t length = 0;
  for (size_t capacity = FIRST_READ_BYTES; capacity <= MAX_SOURCE_BYTES; capacity *= 2) {
    char *larger = arena_allocate(arena, capacity + 1);
    text = text ? memcpy(larger, text, length) : larger;
    length += fread(text + length, 1, capacity - length, file);
    if (length < capacity) {
      source->text = text;
      source->length = length;
      return ferror(file) ? errno : 0;
    }
  }
  return EFBIG;
}

static void note_consulted(Checker *checker, Source source) {
  if (checker->consulted)
    APPEND(checker->arena, *checker->consulted, source);
}

bool source_exists(Checker *checker, const char *path) {
  if (access(path, F_OK) == 0)
    return true;
  note_consulted(checker, (Source){.path = path});
  return false;
}

bool read_source(Checker *checker, Source *source, Location wanted_at) {
  FILE *file = fopen(source->path, "rb");
  int problem = file ? read_text(checker->arena, file, source) : errno;
  if (file)
    fclose(file);
  if (problem)
    report_error(checker->diagnostics, wanted_at, "cannot read %s: %s", source->path,
                 strerror(problem));
  note_consulted(checker, *source);
  return !problem;
}

// Returns the file's module, which is empty if the file has errors. A file is loaded only once.
static Module *load_file(Loader *loader, const char *path, Namespace *names, Location wanted_at) {
  char resolved[PATH_MAX];
  const char *real_path = realpath(path, resolved) ? resolved : path;
  FOR_EACH(module, loader->loaded) {
    if (strcmp(module->real_path, real_path) != 0 || module->names->is_library != names->is_library)
      continue;
    note_consulted(
        loader->checker,
        (Source){.path = path, .text = module->source->text, .length = module->source->length});
    return module;
  }

  Source *source = NEW(loader->arena, Source);
  const char *extension = strrchr(path, '.');
  source->path = path;
  source->is_library = names->is_library;
  source->is_streamit = extension && strcmp(extension, ".str") == 0;
  Module *module = NEW(loader->arena, Module);
  *module = (Module){
      .source = source, .real_path = arena_format(loader->arena, "%s", real_path), .names = names};
  APPEND(loader->arena, loader->loaded, module);

  Diagnostics *diagnostics = loader->checker->diagnostics;
  AstDeclarationList declarations;
  if (!read_source(loader->checker, source, wanted_at) ||
      !parse_file(loader->arena, diagnostics, source, &declarations))
    return module;
  module->declarations = declarations;
  return module;
}

static void load_library_file(Loader *loader, Namespace *names, const char *name) {
  const char *path = arena_format(loader->arena, "%s/%s", loader->paths->library, name);
  load_file(loader, path, names, (Location){0});
}

const char *path_beside(Arena *arena, const Source *source, const char *name) {
  const char *slash = strrchr(source->path, '/');
  int folder = slash && name[0] != '/' ? (int)(slash - source->path) + 1 : 0;
  return arena_format(arena, "%.*s%s", folder, source->path, name);
}

// Looks beside the importing file, then in the include folders. Returns NULL if it is nowhere.
static const char *find_import(const Loader *loader, const Source *importer, const char *name) {
  const char *path = path_beside(loader->arena, importer, name);
  if (source_exists(loader->checker, path))
    return path;
  FOR_EACH(include, loader->paths->include) {
    path = arena_format(loader->arena, "%s/%s", include, name);
    if (source_exists(loader->checker, path))
      return path;
  }
  return NULL;
}

// Each of these two returns NULL after reporting that there is nothing to load.
static Module *import_library(Loader *loader, Name name) {
  Diagnostics *diagnostics = loader->checker->diagnostics;
  if (strcmp(name.text, "signal") == 0 || strcmp(name.text, "image") == 0) {
    Namespace *names = NEW(loader->arena, Namespace);
    names->is_library = true;
    const char *path = arena_format(loader->arena, "%s/%s.hs", loader->paths->library, name.text);
    return load_file(loader, path, names, name.location);
  }
  report_error(diagnostics, name.location, "there is no library named '%s'", name.text);
  report_hint(diagnostics, "a file's name goes in quotes: import \"%s.hs\";", name.text);
  return NULL;
}

static Module *import_file(Loader *loader, const Module *importer, Name name) {
  Diagnostics *diagnostics = loader->checker->diagnostics;
  const char *path = find_import(loader, importer->source, name.text);
  if (!path) {
    report_error(diagnostics, name.location, "cannot find \"%s\" to import", name.text);
    report_hint(diagnostics, "it is looked for beside this file, then in each -I folder");
    return NULL;
  }
  Namespace *names = importer->names->is_library ? importer->names : NEW(loader->arena, Namespace);
  return load_file(loader, path, names, name.location);
}

static void follow_imports(Loader *loader, Module *module) {
  if (module->is_visited)
    return;
  module->is_visited = true;
  FOR_EACH(declaration, module->declarations) {
    Module *imported = NULL;
    if (declaration->kind == AST_IMPORT_LIBRARY)
      imported = import_library(loader, declaration->name);
    else if (declaration->kind == AST_IMPORT_FILE)
      imported = import_file(loader, module, declaration->name);
    if (!imported)
      continue;
    APPEND(loader->arena, module->names->imports, imported->names);
    follow_imports(loader, imported);
  }
  APPEND(loader->arena, loader->checker->modules, module);
}

static void make_visible(Arena *arena, Namespace *names, const Namespace *other) {
  FOR_EACH(seen, names->visible) {
    if (seen == other)
      return;
  }
  APPEND(arena, names->visible, other);
}

// Nearer imports come first, and so hide the names of those that they import themselves.
// Libraries come after all files.
static void list_visible(Arena *arena, Namespace *names, const Namespace *library) {
  make_visible(arena, names, names);
  for (int pass = 0; pass < 2; pass++) {
    FOR_EACH(seen, names->visible) {
      FOR_EACH(imported, seen->imports) {
        if (pass > 0 || !imported->is_library)
          make_visible(arena, names, imported);
      }
    }
  }
  make_visible(arena, names, library);
}

bool load_modules(Checker *checker, const SourcePaths *paths) {
  Arena *arena = checker->arena;
  Loader loader = {.checker = checker, .arena = arena, .paths = paths};
  int errors = diagnostics_error_count(checker->diagnostics);
  checker->consulted = paths->consulted;

  Namespace *library = NEW(arena, Namespace);
  library->is_library = true;
  checker->library = library;
  for (size_t i = 0; i < sizeof library_files / sizeof *library_files; i++)
    load_library_file(&loader, library, library_files[i]);

  Namespace *program = NEW(arena, Namespace);
  FOR_EACH(path, paths->files)
    checker->main = load_file(&loader, path, program, (Location){0});
  if (paths->given) {
    checker->main = NEW(arena, Module);
    *checker->main = (Module){.source = paths->given,
                              .real_path = "",
                              .names = program,
                              .declarations = paths->given_declarations};
    APPEND(arena, loader.loaded, checker->main);
  }
  if (!checker->main)
    report_error(checker->diagnostics, (Location){0}, "there is no source file");

  FOR_EACH(module, loader.loaded) {
    if (module->source->is_streamit)
      load_library_file(&loader, library, "streamit.hs");
    follow_imports(&loader, module);
  }
  FOR_EACH(module, checker->modules)
    list_visible(arena, module->names, library);
  return diagnostics_error_count(checker->diagnostics) == errors;
}
