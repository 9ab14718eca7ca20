#include "cli/chain.h"

#include "lang/syntax/parser.h"

#include <string.h>

// ---- Stages ----

typedef struct Splitter {
  Diagnostics *diagnostics;
  const Token *tokens;
  int next;
} Splitter;

static bool reject(const Splitter *splitter, const char *expected) {
  const Token *found = &splitter->tokens[splitter->next];
  if (found->kind == TOKEN_END)
    report_error(splitter->diagnostics, found->location, "expected %s, but the pipeline ends",
                 expected);
  else
    report_error(splitter->diagnostics, found->location, "expected %s, but found '%.*s'", expected,
                 found->location.length, found->location.source->text + found->location.offset);
  return false;
}

// Passes from an opening token to after its match. Returns the number of entries between, or 0.
static int skip_group(Splitter *splitter, int opener, int closer, const char *expected) {
  int depth = 0, entries = 1;
  do {
    int kind = splitter->tokens[splitter->next].kind;
    bool is_stray = opener == TOKEN_LESS && (kind == TOKEN_BAR || kind == TOKEN_LEFT_PAREN);
    if (kind == TOKEN_END || kind == TOKEN_SEMICOLON || is_stray)
      return reject(splitter, expected);
    depth += (kind == opener) - (kind == closer);
    entries += kind == TOKEN_COMMA && depth == 1;
    splitter->next++;
  } while (depth > 0);
  return entries;
}

// stage: NAME ['<' types '>'] ['(' arguments ')']
static bool take_stage(Splitter *splitter, Stage *stage) {
  const Token *tokens = splitter->tokens;
  if (tokens[splitter->next].kind != TOKEN_NAME) {
    reject(splitter, "a filter's name");
    report_hint(splitter->diagnostics,
                "a pipeline looks like 'Gray | Gaussian(1.5)'; `hsc list` shows the filters");
    return false;
  }
  *stage = (Stage){.name = splitter->next++};
  if (tokens[splitter->next].kind == TOKEN_LESS) {
    stage->type_count = skip_group(splitter, TOKEN_LESS, TOKEN_GREATER, "'>'");
    if (!stage->type_count)
      return false;
  }
  stage->arguments = splitter->next;
  if (tokens[splitter->next].kind == TOKEN_LEFT_PAREN &&
      !skip_group(splitter, TOKEN_LEFT_PAREN, TOKEN_RIGHT_PAREN, "')'"))
    return false;
  stage->end = splitter->next;
  return true;
}

// chain: stage ('|' stage)*
bool chain_parse(Arena *arena, Diagnostics *diagnostics, const char *text, Chain *chain) {
  Source *source = NEW(arena, Source);
  *source = (Source){.path = "-e", .text = text, .length = strlen(text)};
  int errors = diagnostics_error_count(diagnostics);
  *chain = (Chain){.source = source, .tokens = lex(arena, diagnostics, source)};
  if (diagnostics_error_count(diagnostics) > errors)
    return false;
  for (Splitter splitter = {.diagnostics = diagnostics, .tokens = chain->tokens.items};;
       splitter.next++) {
    Stage stage;
    if (!take_stage(&splitter, &stage))
      return false;
    APPEND(arena, chain->stages, stage);
    int kind = splitter.tokens[splitter.next].kind;
    if (kind == TOKEN_END)
      return true;
    if (kind == TOKEN_BAR)
      continue;
    reject(&splitter, "'|' between filters");
    if (kind == TOKEN_DOT)
      report_hint(diagnostics, "-e takes the pipeline first, and then the files");
    else if (stage.arguments == stage.end && kind != TOKEN_OR && kind != TOKEN_COMMA)
      report_hint(diagnostics, "a filter's arguments go in parentheses, as in Gaussian(1.5)");
    return false;
  }
}

// ---- The program ----

typedef struct Writer {
  Arena *arena;
  Diagnostics *diagnostics;
  const Chain *chain;
  TokenList tokens;
} Writer;

// Adds the tokens of `text`, as if each stood at `place`.
static void write_text(Writer *writer, Location place, const char *text) {
  Source source = {.path = place.source->path, .text = text, .length = strlen(text)};
  TokenList tokens = lex(writer->arena, writer->diagnostics, &source);
  FOR_EACH(token, tokens) {
    token.location = place;
    if (token.kind != TOKEN_END)
      APPEND(writer->arena, writer->tokens, token);
  }
}

static void copy_tokens(Writer *writer, int begin, int end) {
  for (int at = begin; at < end; at++)
    APPEND(writer->arena, writer->tokens, writer->chain->tokens.items[at]);
}

static void write_stage(Writer *writer, Stage stage) {
  const Token *tokens = writer->chain->tokens.items;
  write_text(writer, tokens[stage.name].location, "add");
  copy_tokens(writer, stage.name, stage.end);
  write_text(writer, tokens[stage.end].location, ";");
}

bool chain_declare(Arena *arena, Diagnostics *diagnostics, const Chain *chain, const char *input,
                   SourcePaths *paths) {
  Writer writer = {arena, diagnostics, .chain = chain};
  int last = chain->tokens.count - 1;
  Location start = chain->tokens.items[0].location;
  write_text(&writer, start, "import image; import signal;");
  if (input)
    write_text(&writer, start, arena_format(arena, "%s -> void", input));
  write_text(&writer, start, "pipeline " CHAIN_NAME " {");
  FOR_EACH(stage, chain->stages)
    write_stage(&writer, stage);
  write_text(&writer, chain->tokens.items[last].location, "}");
  copy_tokens(&writer, last, last + 1);

  AstDeclarationList declarations;
  if (!parse_tokens(arena, diagnostics, writer.tokens, &declarations))
    return false;
  declarations.items[declarations.count - 1]->stream->output = NULL; // the last stage decides it
  paths->given = chain->source;
  paths->given_declarations = declarations;
  return true;
}
