// A library is one object that holds the program and its own copy of the runtime, in which all but
// its functions are local. So any number of them link into one program, even from different
// versions of hsc.
#include "cli/build.h"

#include <stdlib.h>

static const char *in_folder(const Build *build, const char *name) {
  return arena_format(build->arena, "%s/%s", build->folder, name);
}

static Words tool(Arena *arena, const char *variable, const char *usual) {
  const char *chosen = getenv(variable);
  Words command = {0};
  APPEND(arena, command, chosen && *chosen ? chosen : usual);
  return command;
}

static bool compile_all(Build *build, const LibraryBuild *library) {
  Arena *arena = build->arena;
  int count = library->units.count;
  FOR_EACH(code, library->units) {
    if (!write_unit(build, code_at, code))
      return false;
  }
  Target any;
  if (!write_unit(build, count, library->entry) || !target_find("portable", &any, build->error))
    return false;
  Words program = command_for_units(build), entry = command_for_units(build);
  append_all(arena, &program, (const char *[]){"-fPIC", "-fvisibility=hidden", NULL});
  append_all(arena, &entry, (const char *[]){"-fPIC", any.flag, NULL});
  return compile_units(build, program, 0, count) && compile_units(build, entry, count, count + 1);
}

// Shared native libraries stay outside, among the needs.
static bool combine(Build *build, LibraryBuild *library, const char *object) {
  Arena *arena = build->arena;
  Words command = copy_words(arena, build->toolchain->compiler), natives = {0};
  append_all(arena, &command, (const char *[]){"-r", "-nostdlib", "-o", object, NULL});
  for (int unit = 0; unit <= library->units.count; unit++)
    APPEND(arena, command, unit_path(build, unit, "o"));
  const char *runtime = find_runtime(build);
  if (!runtime || !append_native_files(build, &natives))
    return false;
  FOR_EACH(path, natives) {
    bool is_shared = natives_is_shared_name(build->toolchain->natives->files.items[path_at]);
    APPEND(arena, *(is_shared ? &library->needs : &command), path);
  }
  APPEND(arena, command, runtime);
  natives_append_libraries(arena, build->toolchain->natives, &library->needs);
  append_all(arena, &library->needs, (const char *[]){"-lm", "-ldl", "-pthread", NULL});

  Words hiding = tool(arena, "OBJCOPY", "objcopy");
  FOR_EACH(name, library->exports)
    append_all(arena, &hiding, (const char *[]){"--keep-global-symbol", name, NULL});
  append_all(arena, &hiding, (const char *[]){"--strip-debug", object, NULL});
  return run_compiler(build, command) && run_compiler(build, hiding);
}

static bool package(Build *build, LibraryBuild *library, const char *object) {
  Arena *arena = build->arena;
  const char *archive = in_folder(build, "library.a"), *shared = in_folder(build, "library.so");
  Words archiving = tool(arena, "AR", "ar");
  append_all(arena, &archiving, (const char *[]){"rcs", archive, object, NULL});
  Words linking = copy_words(arena, build->toolchain->compiler);
  append_all(arena, &linking,
             (const char *[]){"-shared", "-Wl,-z,defs",
                              arena_format(arena, "-Wl,-soname,lib%s.so", library->name), "-o",
                              shared, object, NULL});
  FOR_EACH(word, library->needs)
    APPEND(arena, linking, word);
  return run_compiler(build, archiving) && run_compiler(build, linking) &&
         files_read(arena, archive, &library->archive, build->error) &&
         files_read(arena, shared, &library->shared, build->error);
}

static bool make(Build *build, LibraryBuild *library) {
  const char *object = in_folder(build, "library.o");
  if (!compile_all(build, library))
    return report_failure(build, "");
  if (combine(build, library, object) && package(build, library, object))
    return true;
  return build->error->status == HS_OK && report_failure(build, unit_path(build, 0, "c"));
}

bool toolchain_build_library(Arena *arena, const Toolchain *toolchain, LibraryBuild *library,
                             hs_error *error) {
  Build build = {.arena = arena, .toolchain = toolchain, .error = error};
  bool is_built = begin_build(&build) && make(&build, library);
  end_build(&build);
  return is_built;
}
