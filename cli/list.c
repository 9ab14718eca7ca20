#include "cli/list.h"

#include "cli/catalogue.h"
#include "rt/app/report.h"
#include "rt/app/suggest.h"

#include <ctype.h>
#include <string.h>

static bool is_same_text(const char *one, const char *other) {
  return one && other ? strcmp(one, other) == 0 : one == other;
}

static bool starts_family(Catalogue catalogue, int index) {
  const Listing *listing = &catalogue.items[index];
  return index == 0 || !is_same_text(listing->library, listing[-1].library) ||
         !is_same_text(listing->family, listing[-1].family);
}

static const char *family_title(Arena *arena, const Listing *listing) {
  char *title = arena_format(arena, "%s", listing->family ? listing->family : listing->library);
  *title = (char)toupper((unsigned char)*title);
  for (char *at = strchr(title, '_'); at; at = strchr(at, '_'))
    *at = ' ';
  return title;
}

static const char *import_of(Arena *arena, const Listing *listing) {
  return listing->family ? arena_format(arena, "import %s;", listing->library) : "no import";
}

// ---- Text ----

static void print_summaries(Arena *arena, Catalogue catalogue) {
  for (int i = 0; i < catalogue.count; i++) {
    const Listing *listing = &catalogue.items[i];
    if (starts_family(catalogue, i))
      printf("%s%s (%s)\n", i ? "\n" : "", family_title(arena, listing), import_of(arena, listing));
    printf("  %s\n      %s\n", catalogue_signature(arena, listing->stream, false),
           catalogue_summary(arena, listing));
  }
}

static void print_documentation(Arena *arena, const Listing *listing) {
  printf("%s\n  %s, in %s (%s)\n\n", catalogue_signature(arena, listing->stream, true),
         catalogue_items(arena, listing->stream), family_title(arena, listing),
         import_of(arena, listing));
  FOR_EACH(line, listing->comment)
    printf("%s%s\n", *line ? "  " : "", line);
  FOR_EACH(example, listing->examples)
    printf("\n  hsc run -e '%s' photo.jpg out.png\n", example);
}

// ---- The reference, and what `make docs` draws its pictures from ----

static const char *picture_name(Arena *arena, const Listing *listing, int example) {
  const char *name = listing->stream->name.text;
  return example ? arena_format(arena, "%s-%d.png", name, example + 1)
                 : arena_format(arena, "%s.png", name);
}

static void print_examples(Arena *arena, Catalogue catalogue) {
  FOR_EACH(listing, catalogue) {
    for (int i = 0; i < listing.examples.count; i++)
      printf("%s %s\n", picture_name(arena, &listing, i), listing.examples.items[i]);
  }
}

// A comment marks code with backquotes. Nothing else in it is Markdown.
static void print_prose(const char *line, bool *is_in_code) {
  for (; *line; line++) {
    *is_in_code ^= *line == '`';
    if (!*is_in_code && strchr("<>*_[]|\\#", *line))
      putchar('\\');
    putchar(*line);
  }
  putchar('\n');
}

static void print_section(Arena *arena, const Listing *listing) {
  printf("\n### %s\n\n```\n%s\n%s\n```\n\n", listing->stream->name.text,
         catalogue_signature(arena, listing->stream, true),
         catalogue_items(arena, listing->stream));
  bool is_in_code = false;
  FOR_EACH(line, listing->comment)
    print_prose(line, &is_in_code);
  for (int i = 0; i < listing->examples.count; i++)
    printf("\n```sh\nhsc run -e '%s' before.png after.png\n```\n\n"
           "![Before](pictures/before.png) ![After](pictures/%s)\n",
           listing->examples.items[i], picture_name(arena, listing, i));
}

static void print_markdown(Arena *arena, Catalogue catalogue) {
  fputs("| Family | Filters |\n|---|---", stdout);
  for (int i = 0; i < catalogue.count; i++) {
    const char *name = catalogue.items[i].stream->name.text;
    if (starts_family(catalogue, i))
      printf("%s|\n| %s | ", i ? " " : "", family_title(arena, &catalogue.items[i]));
    else
      fputs(", ", stdout);
    printf("[%s](#", name);
    for (; *name; name++)
      putchar(tolower((unsigned char)*name));
    putchar(')');
  }
  puts(" |");
  for (int i = 0; i < catalogue.count; i++) {
    if (starts_family(catalogue, i))
      printf("\n## %s\n", family_title(arena, &catalogue.items[i]));
    print_section(arena, &catalogue.items[i]);
  }
}

// ---- Choosing ----

typedef enum Match { MATCH_NAME, MATCH_GROUP, MATCH_MENTION, MATCH_COUNT } Match;

static bool matches(Arena *arena, const Listing *listing, const char *word, Match match) {
  const char *name = listing->stream->name.text;
  if (match == MATCH_NAME)
    return strcmp(name, word) == 0;
  if (match == MATCH_GROUP)
    return strcasecmp(listing->library, word) == 0 ||
           strcasecmp(family_title(arena, listing), word) == 0;
  const char *text = name;
  FOR_EACH(line, listing->comment)
    text = arena_format(arena, "%s %s", text, line);
  return strcasestr(text, word) || strcasestr(family_title(arena, listing), word);
}

// Keeps the filters that match `word` in the closest way that any does, and returns that way.
static Match narrow(Arena *arena, Catalogue *catalogue, const char *word) {
  for (Match match = MATCH_NAME; match < MATCH_COUNT; match++) {
    Catalogue chosen = {0};
    FOR_EACH(listing, *catalogue) {
      if (matches(arena, &listing, word, match))
        APPEND(arena, chosen, listing);
    }
    if (chosen.count) {
      *catalogue = chosen;
      return match;
    }
  }
  return MATCH_COUNT;
}

static int reject_word(Catalogue catalogue, const char *word) {
  hs_suggestion suggestion = {.typed = word, .length = strlen(word)};
  FOR_EACH(listing, catalogue) {
    hs_suggestion_consider(&suggestion, listing.stream->name.text);
    hs_suggestion_consider(&suggestion, listing.family ? listing.family : listing.library);
  }
  hs_error error = {0};
  hs_fail(&error, HS_FAILED, "no filter matches '%s'%s", word, hs_suggestion_text(&suggestion));
  return hs_report_error(HSC_NAME, &error);
}

int list_perform(Arena *arena, const Request *request) {
  Catalogue catalogue;
  if (!catalogue_load(arena, diagnostics_create(arena, stderr), &request->sources, NULL,
                      &catalogue))
    return HS_FAILED;
  Match match = request->word ? narrow(arena, &catalogue, request->word) : MATCH_GROUP;
  if (match == MATCH_COUNT)
    return reject_word(catalogue, request->word);
  if (request->goal == GOAL_LIST_MARKDOWN)
    print_markdown(arena, catalogue);
  else if (request->goal == GOAL_LIST_EXAMPLES)
    print_examples(arena, catalogue);
  else if (match == MATCH_NAME)
    print_documentation(arena, catalogue.items);
  else
    print_summaries(arena, catalogue);
  hs_error error = {0};
  return hs_flush_standard_output(&error) ? HS_OK : hs_report_error(HSC_NAME, &error);
}
