// The front end: lexer, parser, checker and graph builder.
//
// An input is a byte for its kind, and the text. After a form feed comes the file "other", for the
// text to import or to read a table from.
#include "cli/chain.h"
#include "lang/graph/graph.h"
#include "lang/syntax/parser.h"
#include "tests/fuzz/harness.h"

#include <string.h>

typedef enum Kind { KIND_HS, KIND_STREAMIT, KIND_CHAIN, KIND_COUNT } Kind;

static const char *const CHAIN_INPUTS[] = {NULL,        "uchar[][]", "uchar3[][]", "ushort4[][]",
                                           "float[][]", "float",     "float2",     "complex"};

// ---- The library is parsed once, since that would take most of the time ----

typedef struct Parsed {
  Source source;
  AstDeclarationList declarations;
} Parsed;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__typeof__(parse_file) __real_parse_file;

bool __wrap_parse_file(Arena *arena, Diagnostics *diagnostics, const Source *source,
                       AstDeclarationList *declarations) {
  static Arena *lasting;
  static LIST(Parsed *) library;
  if (!source->is_library)
    return __real_parse_file(arena, diagnostics, source, declarations);
  FOR_EACH(parsed, library) {
    if (strcmp(parsed->source.path, source->path) == 0) {
      *declarations = parsed->declarations;
      return true;
    }
  }
  lasting = lasting ? lasting : arena_create();
  Parsed *parsed = NEW(lasting, Parsed);
  parsed->source = *source;
  parsed->source.path = arena_format(lasting, "%s", source->path);
  parsed->source.text = arena_string(lasting, source->text, source->length);
  REQUIRE(__real_parse_file(lasting, diagnostics, &parsed->source, &parsed->declarations));
  APPEND(lasting, library, parsed);
  *declarations = parsed->declarations;
  return true;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

// ---- One input ----

static bool name_sources(Arena *arena, Diagnostics *diagnostics, Input input, SourcePaths *paths) {
  unsigned choice = take_byte(&input);
  Kind kind = choice % KIND_COUNT;
  Input text = take_until(&input, '\f');
  fuzz_file(1, "other", input);
  if (kind != KIND_CHAIN) {
    APPEND(arena, paths->files, fuzz_file(0, kind == KIND_HS ? "main.hs" : "main.str", text));
    return true;
  }
  Chain *chain = NEW(arena, Chain);
  const char *type = CHAIN_INPUTS[choice / KIND_COUNT % COUNT_OF(CHAIN_INPUTS)];
  return chain_parse(arena, diagnostics, arena_string(arena, (const char *)text.bytes, text.size),
                     chain) &&
         chain_declare(arena, diagnostics, chain, type, paths);
}

void fuzz_one(Input input) {
  Arena *arena = arena_create();
  Diagnostics *diagnostics = diagnostics_create(arena, fuzz_sink());
  SourcePaths paths = {.library = FUZZ_LIBRARY};
  Checker *checker = name_sources(arena, diagnostics, input, &paths)
                         ? check_program(arena, diagnostics, &paths)
                         : NULL;
  const Graph *graph = checker && check_top(checker, NULL)
                           ? graph_build(arena, diagnostics, checker, &(GraphRequest){0})
                           : NULL;
  REQUIRE(graph || diagnostics_error_count(diagnostics) > 0);
  arena_destroy(arena);
}
