// The command lines of hsc and of a built program. Nothing that they ask for is done. The values of
// `-D` have the same reader as a program's options.
//
// An input is a byte that chooses between the two, and then an argument on each line.
#include "cli/request.h"
#include "tests/fuzz/harness.h"

static const hs_type SHORT = {.kind = HS_TYPE_NUMBER, .scalar = HS_SHORT, .count = 1};
static const hs_type COLOUR = {.kind = HS_TYPE_NUMBER, .scalar = HS_UCHAR, .count = 3};
static const hs_type MEMBERS[] = {{.kind = HS_TYPE_NUMBER, .scalar = HS_BOOLEAN, .count = 1},
                                  {.kind = HS_TYPE_ARRAY, .count = 2, .parts = &SHORT},
                                  {.kind = HS_TYPE_NUMBER, .scalar = HS_DOUBLE, .count = 1}};
static const hs_type SPOT = {.kind = HS_TYPE_STRUCT, .count = 3, .parts = MEMBERS};

static const hs_interface INTERFACE = {
    .name = "Program",
    .input = {HS_ITEM_ARRAY, "uchar[][]", 1, HS_UCHAR, 1, 2, NULL},
    .output = {HS_ITEM_PLAIN, "float", 4, HS_FLOAT, 1, 0, NULL},
    .option_count = 15,
    .options =
        (const hs_option[]){
            {.name = "gain", .scalar = HS_FLOAT, .lanes = 1},
            {.name = "tint", .scalar = HS_UCHAR, .lanes = 3},
            {.name = "flag", .scalar = HS_BOOLEAN, .lanes = 1},
            {.name = "seed", .scalar = HS_ULONG, .lanes = 1},
            {.name = "offset", .scalar = HS_LONG, .lanes = 2},
            {.name = "taps", .scalar = HS_INT, .lanes = 1, .is_fixed = true, .value = {{5}}},
            {.name = "label", .is_string = true},
            {.name = "row", .element = &SHORT, .rank = 1},
            {.name = "grid", .element = &SHORT, .rank = 2, .sizes = {0, 2}},
            {.name = "pair",
             .element = &SHORT,
             .rank = 1,
             .sizes = {2},
             .is_fixed = true,
             .text = "1,2"},
            {.name = "cube", .element = &COLOUR, .rank = 3},
            {.name = "deep", .element = &SHORT, .rank = 8, .sizes = {1, 2, 1, 1, 2, 1, 1, 2}},
            {.name = "spot", .element = &SPOT},
            {.name = "spots", .element = &SPOT, .rank = 1, .is_fixed = true},
            {.name = "z", .scalar = HS_FLOAT, .lanes = 2, .is_complex = true},
        },
    .variant_count = 2,
    .variants = (const char *const[]){HS_PLAIN_VARIANT, "Fast"},
};

void fuzz_one(Input input) {
  bool is_program = take_byte(&input) % 2;
  Arena *arena = arena_create();
  LIST(char *) words = {0};
  APPEND(arena, words, arena_format(arena, "program"));
  while (input.size > 0) {
    Input word = take_until(&input, '\n');
    APPEND(arena, words, arena_string(arena, (const char *)word.bytes, word.size));
  }
  int count = words.count;
  APPEND(arena, words, NULL);

  hs_error error = {0};
  bool is_parsed;
  if (is_program) {
    hs_command_line command;
    is_parsed = hs_command_parse(&command, &INTERFACE, count, words.items, &error);
    if (is_parsed && command.action == HS_SHOW_HELP)
      hs_command_print_help(&command, "program", fuzz_sink());
    hs_command_release(&command);
  } else {
    is_parsed = request_parse(arena, count, words.items, &(Request){0}, &error);
  }
  if (!is_parsed)
    REQUIRE_EXPLAINED(error);
  arena_destroy(arena);
}
