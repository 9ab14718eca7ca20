#include "cli/toolchain.h"

#include "cli/build.h"
#include "codegen/codegen.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Generated code is already vectorised, and relies on wrapping and on unfused floats.
static const char *const FLAGS[] = {"-std=gnu11",
                                    "-O2",
                                    "-ffp-contract=off",
                                    "-fno-math-errno",
                                    "-fno-strict-aliasing",
                                    "-fwrapv",
                                    "-fno-tree-vectorize",
                                    "-w",
                                    "-pipe",
                                    "-Wl,--strip-debug",
                                    NULL};
static const char *const LIBRARIES[] = {"-lpng", "-lm", "-ldl", "-pthread", NULL};

static Words split_words(Arena *arena, const char *text) {
  Words words = {0};
  for (text += strspn(text, " \t\n"); *text; text += strspn(text, " \t\n")) {
    char *word = arena_allocate(arena, strlen(text) + 1), *end = word, quote = 0;
    for (; *text && (quote || !strchr(" \t\n", *text)); text++) {
      if (*text == quote)
        quote = 0;
      else if (!quote && (*text == '"' || *text == '\''))
        quote = *text;
      else
        *end++ = *text;
    }
    APPEND(arena, words, word);
  }
  return words;
}

Toolchain toolchain_create(Arena *arena, const char *home, const Target *target,
                           const Natives *natives) {
  Toolchain toolchain = {.home = home, .target = *target, .natives = natives};
  const char *compiler = getenv("CC");
  if (compiler && strchr(compiler, '/') && access(compiler, X_OK) == 0)
    APPEND(arena, toolchain.compiler, compiler); // a path, perhaps with spaces
  else if (compiler)
    toolchain.compiler = split_words(arena, compiler);
  if (toolchain.compiler.count == 0)
    APPEND(arena, toolchain.compiler, "cc");
  if (target->flag)
    APPEND(arena, toolchain.compiler, target->flag);
  toolchain.command = copy_words(arena, toolchain.compiler);
  append_all(arena, &toolchain.command, FLAGS);
  return toolchain;
}

// ---- The user's own C code ----

static bool load_natives(Build *build) {
  Arena *arena = build->arena;
  const char *library = arena_format(arena, "%s/natives.so", build->folder);
  Words command = copy_words(arena, build->toolchain->compiler);
  // Nothing refers to the functions yet, so the linker must be told to keep them.
  append_all(
      arena, &command,
      (const char *[]){"-shared", "-o", library, "-Wl,--no-as-needed,--whole-archive", NULL});
  if (!append_natives(build, &command))
    return false;
  append_all(arena, &command, (const char *[]){"-Wl,--no-whole-archive", "-lm", NULL});
  if (!run_compiler(build, command))
    return !(build->complaint && natives_explain_failure(arena, build->complaint, build->error)) &&
           pass_on_complaint(build, "link", "the native code");
  return dlopen(library, RTLD_NOW | RTLD_GLOBAL) ||
         hs_fail(build->error, HS_FAILED, "cannot load the native code: %s", dlerror());
}

bool toolchain_load_natives(Arena *arena, const Toolchain *toolchain, hs_error *error) {
  Build build = {.arena = arena, .toolchain = toolchain, .error = error};
  bool is_loaded = begin_build(&build) && load_natives(&build);
  end_build(&build);
  return is_loaded;
}

static bool link_with(Build *build, const char *function) {
  Arena *arena = build->arena;
  const char *source = arena_format(arena, "%s/caller.c", build->folder);
  const char *code = arena_format(
      arena, "void called(void) __asm__(\"%s\");\nint main(void) { called(); }\n", function);
  Words command = copy_words(arena, build->toolchain->compiler);
  append_all(arena, &command,
             (const char *[]){"-o", arena_format(arena, "%s/caller", build->folder), source, NULL});
  if (!files_write(source, (Bytes){code, strlen(code)}, false, build->error) ||
      !append_natives(build, &command))
    return false;
  append_all(arena, &command, LIBRARIES);
  return run_compiler(build, command);
}

bool toolchain_defines(Arena *arena, const Toolchain *toolchain, const char *function) {
  if (!natives_are_given(toolchain->natives))
    return false;
  Build build = {.arena = arena, .toolchain = toolchain, .error = &(hs_error){0}};
  bool is_defined = begin_build(&build) && link_with(&build, function);
  end_build(&build);
  return is_defined;
}

// ---- A program ----

static bool compile(Build *build, Words units, Bytes *executable) {
  Arena *arena = build->arena;
  const Toolchain *toolchain = build->toolchain;
  const char *source = unit_path(build, 0, "c");
  const char *program = arena_format(arena, "%s/program", build->folder);
  const char *runtime = find_runtime(build);
  if (!runtime)
    return false;
  Words command = command_for_units(build);
  append_all(arena, &command, (const char *[]){"-o", program, NULL});
  if (toolchain->attachment.data) {
    APPEND(arena, command, arena_format(arena, "-I%s", build->folder));
    if (!files_write(arena_format(arena, "%s/%s", build->folder, CODEGEN_ATTACHMENT),
                     toolchain->attachment, false, build->error))
      return false;
  }
  FOR_EACH(code, units) {
    if (!write_unit(build, code_at, code))
      return false;
    APPEND(arena, command, unit_path(build, code_at, units.count > 1 ? "o" : "c"));
  }
  if (units.count > 1 && !compile_units(build, command_for_units(build), 0, units.count))
    return report_failure(build, "");
  if (!append_natives(build, &command))
    return false;
  FOR_EACH(word, toolchain->link_words)
    APPEND(arena, command, word);
  APPEND(arena, command, runtime);
  append_all(arena, &command, LIBRARIES);
  if (!run_compiler(build, command))
    return report_failure(build, source);
  return files_read(arena, program, executable, build->error);
}

bool toolchain_build(Arena *arena, const Toolchain *toolchain, Words units, Bytes *executable,
                     hs_error *error) {
  Build build = {.arena = arena, .toolchain = toolchain, .error = error};
  bool is_built = begin_build(&build) && compile(&build, units, executable);
  end_build(&build);
  return is_built;
}
