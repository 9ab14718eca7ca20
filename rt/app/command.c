#include "rt/app/command.h"

#include "rt/app/suggest.h"
#include "rt/io/formats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum BuiltIn {
  FOLDER,
  SIZE,
  INPUT_FORMAT,
  OUTPUT_FORMAT,
  INPUT_RATE,
  OUTPUT_RATE,
  OUTPUT_DEPTH,
  QUALITY,
  ITERATIONS,
  LIST_DEVICES,
  DEVICES,
  SPLIT,
  LIST_VARIANTS,
  VARIANT,
  THREADS,
  BATCH,
  NO_OVERLAP,
  STATS,
  TRACE,
  BENCH,
  PROBE,
  TUNE,
  TUNE_ALL,
  EXPLAIN,
  PLATFORM,
  WHOLE,
  TIME,
  HELP,
  SHORT_HELP,
  VERSION
} BuiltIn;
enum { BUILT_IN_COUNT = VERSION + 1, MAX_THREADS = 1024, MAX_QUALITY = 100 };

static const hs_flag BUILT_INS[BUILT_IN_COUNT] = {
    [FOLDER] = {"-o", HS_TAKES_VALUE, "DIR", "run each INPUT on its own, into DIR"},
    [SIZE] = {"--size", HS_TAKES_VALUE, "WxH", "the size of raw input items (N for one dimension)"},
    [INPUT_FORMAT] = {"--input-format", HS_TAKES_VALUE, "F",
                      "as an extension: png, jpg, y4m, wav, cu8, npy, csv, raw, ..."},
    [OUTPUT_FORMAT] = {"--output-format", HS_TAKES_VALUE, "F", "likewise"},
    [INPUT_RATE] = {"--input-rate", HS_TAKES_VALUE, "HZ",
                    "items a second: 48000, 2.4M, 30000/1001"},
    [OUTPUT_RATE] = {"--output-rate", HS_TAKES_VALUE, "HZ", "the rate to record in the output"},
    [OUTPUT_DEPTH] = {"--output-depth", HS_TAKES_VALUE, "BITS",
                      "of audio samples: 8, 16, 24, 32, float or double"},
    [QUALITY] = {"--quality", HS_TAKES_VALUE, "N",
                 "of JPEG and compressed video: 1 to 100 (default 95)"},
    [ITERATIONS] = {"-i", HS_TAKES_VALUE, "N", "stop after N steady states"},
    [LIST_DEVICES] = {"--list-devices", HS_TAKES_NOTHING, NULL, "list the devices and exit"},
    [DEVICES] = {"--devices", HS_TAKES_VALUE, "LIST", "use only these, as in cpu,cl0 or gpu"},
    [SPLIT] = {"--split", HS_TAKES_VALUE, "SHARES", "force the shares, as in cpu=30,cl0=70"},
    [LIST_VARIANTS] = {"--list-variants", HS_TAKES_NOTHING, NULL, "list the variants and exit"},
    [VARIANT] = {"--variant", HS_TAKES_VALUE, "NAME", "use this one, and not the fastest"},
    [THREADS] = {"--threads", HS_TAKES_VALUE, "N", "CPU workers"},
    [BATCH] = {"--batch", HS_TAKES_VALUE, "N", "steady states in a batch; 1 has the least latency"},
    [NO_OVERLAP] = {"--no-overlap", HS_TAKES_NOTHING, NULL, "upload, compute and download in turn"},
    [STATS] = {"--stats", HS_TAKES_NOTHING, NULL, "report each device's time, bytes and share"},
    [TRACE] = {"--trace", HS_TAKES_VALUE, "FILE", "write a timeline in Chrome's trace format"},
    [BENCH] = {"--bench", HS_TAKES_VALUE, "N", "time N passes over INPUT, from memory to memory"},
    [PROBE] = {"--probe", HS_TAKES_NOTHING, NULL, NULL},
    [TUNE] = {"--tune", HS_TAKES_VALUE, NULL, NULL},
    [TUNE_ALL] = {"--tune-all", HS_TAKES_NOTHING, NULL, NULL},
    [EXPLAIN] = {"--explain", HS_MAY_TAKE_VALUE, NULL,
                 "say where each filter runs, and why; =text|json|dot|html, -o FILE"},
    [PLATFORM] = {"--platform", HS_TAKES_VALUE, "FILE",
                  "with --explain: for the machine recorded there"},
    [WHOLE] = {"--whole", HS_TAKES_VALUE, NULL, NULL},
    [TIME] = {"--time", HS_TAKES_NOTHING, NULL, NULL},
    [HELP] = {"--help", HS_TAKES_NOTHING, NULL, "show this help"},
    [SHORT_HELP] = {"-h", HS_TAKES_NOTHING, NULL, NULL},
    [VERSION] = {"--version", HS_TAKES_NOTHING, NULL, "show the version"},
};

static bool parse_format(const char *name, const char *text, const hs_format **format,
                         hs_error *error) {
  *format = hs_format_named(text + (*text == '.'));
  if (*format)
    return true;
  hs_suggestion suggestion = {.typed = text, .length = strlen(text)};
  for (const hs_format *const *known = hs_formats; *known; known++)
    hs_suggestion_consider(&suggestion, (*known)->extensions[0]);
  return hs_fail(error, HS_MISUSED, "%s: unknown format '%s'%s", name, text,
                 suggestion.best ? hs_suggestion_text(&suggestion) : "; see --help");
}

// A decimal, alone, with k or M after it, or with a slash or colon and another.
static bool parse_rate(const char *name, const char *text, hs_ratio *rate, hs_error *error) {
  const double scale = 1e6, limit = INT32_MAX;
  char *end = NULL;
  double numerator = strtod(text, &end), denominator = 1;
  if (*end == '/' || *end == ':')
    denominator = strtod(end + 1, &end);
  else if (*end && strchr("kKM", *end))
    numerator *= *end++ == 'M' ? 1e6 : 1e3;
  *rate = (hs_ratio){0};
  if (!*end && numerator > 0 && numerator <= limit && denominator > 0 && denominator <= limit)
    *rate =
        hs_ratio_scale((hs_ratio){llround(numerator * scale), llround(denominator * scale)}, 1, 1);
  return rate->numerator ||
         hs_fail(error, HS_MISUSED,
                 "%s needs a rate such as 48000, 2.4M, 29.97 or 30000/1001, not '%s'", name, text);
}

static bool parse_depth(const char *name, const char *text, hs_depth *depth, hs_error *error) {
  static const struct {
    const char *name;
    hs_depth depth;
  } DEPTHS[] = {{"8", HS_DEPTH_8},   {"16", HS_DEPTH_16},       {"24", HS_DEPTH_24},
                {"32", HS_DEPTH_32}, {"float", HS_DEPTH_FLOAT}, {"double", HS_DEPTH_DOUBLE}};
  for (size_t i = 0; i < sizeof DEPTHS / sizeof *DEPTHS; i++) {
    *depth = DEPTHS[i].depth;
    if (strcmp(text, DEPTHS[i].name) == 0)
      return true;
  }
  return hs_fail(error, HS_MISUSED, "%s needs 8, 16, 24, 32, float or double, not '%s'", name,
                 text);
}

static bool parse_positive(const char *name, const char *text, int most, int *value,
                           hs_error *error) {
  int64_t count = 0;
  if (!hs_parse_count(name, text, 1, most, &count, error))
    return false;
  *value = (int)count;
  return true;
}

bool hs_parse_rendering(const char *text, hs_rendering *rendering, hs_error *error) {
  static const char *const NAMES[] = {"", "text", "json", "dot", "html"};
  hs_suggestion suggestion = {.typed = text, .length = strlen(text)};
  for (*rendering = HS_AS_SUITS; *rendering <= HS_AS_HTML; ++*rendering) {
    if (strcmp(text, NAMES[*rendering]) == 0)
      return true;
    if (*rendering != HS_AS_SUITS)
      hs_suggestion_consider(&suggestion, NAMES[*rendering]);
  }
  return hs_fail(error, HS_MISUSED, "--explain takes text, json, dot or html, not '%s'%s", text,
                 hs_suggestion_text(&suggestion));
}

static bool set_text(const char *name, const char *text, const char **field, hs_error *error) {
  *field = text;
  return *text || hs_fail(error, HS_MISUSED, "%s needs a value", name);
}

// Returns NULL after the last.
static const char *variant_at(const hs_interface *interface, int index) {
  if (index < interface->variant_count)
    return interface->variants[index];
  return index == 0 ? HS_PLAIN_VARIANT : NULL;
}

static bool parse_variant(hs_command_line *command, const char *text, hs_error *error) {
  hs_suggestion suggestion = {.typed = text, .length = strlen(text)};
  command->settings.variant = text;
  for (int i = 0; variant_at(command->interface, i); i++) {
    if (strcmp(text, variant_at(command->interface, i)) == 0)
      return true;
    hs_suggestion_consider(&suggestion, variant_at(command->interface, i));
  }
  return hs_fail(error, HS_MISUSED, "--variant: '%s' is none of this program's%s", text,
                 suggestion.best ? hs_suggestion_text(&suggestion) : "; see --list-variants");
}

void hs_command_list_variants(const hs_command_line *command, FILE *stream) {
  for (int i = 0; variant_at(command->interface, i); i++)
    fprintf(stream, "%s\n", variant_at(command->interface, i));
}

static bool apply(hs_command_line *command, BuiltIn option, const char *text, hs_error *error) {
  hs_settings *settings = &command->settings;
  hs_explanation *explanation = &command->explanation;
  const char *name = BUILT_INS[option].name;
  switch (option) {
  case FOLDER:
    return set_text(name, text, &command->folder, error);
  case SIZE:
    return hs_parse_dimensions(name, text, &command->size, error);
  case INPUT_FORMAT:
    return parse_format(name, text, &command->input_format, error);
  case OUTPUT_FORMAT:
    return parse_format(name, text, &command->output_format, error);
  case INPUT_RATE:
    return parse_rate(name, text, &command->input_rate, error);
  case OUTPUT_RATE:
    return parse_rate(name, text, &command->output_rate, error);
  case OUTPUT_DEPTH:
    return parse_depth(name, text, &command->output_depth, error);
  case QUALITY:
    return parse_positive(name, text, MAX_QUALITY, &command->quality, error);
  case ITERATIONS:
    return hs_parse_count(name, text, 0, INT64_MAX, &settings->iterations, error);
  case DEVICES:
    return set_text(name, text, &settings->devices, error);
  case SPLIT:
    return set_text(name, text, &settings->split, error);
  case VARIANT:
    return parse_variant(command, text, error);
  case THREADS:
    return parse_positive(name, text, MAX_THREADS, &settings->threads, error);
  case BATCH:
    return hs_parse_count(name, text, 1, INT32_MAX, &settings->batch, error);
  case TRACE:
    return set_text(name, strcmp(text, "-") == 0 ? "/dev/stdout" : text, &command->trace_path,
                    error);
  case BENCH:
    return hs_parse_count(name, text, 1, INT32_MAX, &settings->bench, error);
  case EXPLAIN:
    command->action = HS_EXPLAIN;
    return hs_parse_rendering(text, &explanation->rendering, error);
  case PLATFORM:
    return set_text(name, text, &explanation->platform, error);
  case WHOLE:
    explanation->is_in_sketch = true;
    explanation->words[explanation->word_count++] = text;
    break;
  case TIME:
    command->action = HS_TIME;
    break;
  case NO_OVERLAP:
    settings->no_overlap = true;
    break;
  case STATS:
    settings->stats = stderr;
    break;
  case LIST_DEVICES:
    command->action = HS_LIST_DEVICES;
    break;
  case TUNE:
    command->action = HS_TUNE;
    settings->tuning.seconds = strtod(text, NULL);
    return (settings->tuning.seconds > 0 && settings->tuning.seconds < 1e9) ||
           hs_fail(error, HS_MISUSED, "%s needs a number of seconds, not '%s'", name, text);
  case TUNE_ALL:
    settings->tuning.is_exhaustive = true;
    break;
  case LIST_VARIANTS:
    command->action = HS_LIST_VARIANTS;
    break;
  case PROBE:
    command->action = HS_PROBE;
    break;
  case HELP:
  case SHORT_HELP:
    command->action = HS_SHOW_HELP;
    break;
  case VERSION:
    command->action = HS_SHOW_VERSION;
    break;
  }
  return true;
}

static bool prepare(hs_command_line *command, int argc, char **argv, hs_error *error) {
  const hs_interface *interface = command->interface;
  int own = interface->option_count;
  command->values = calloc(own + 1, sizeof *command->values);
  command->texts = calloc(own + 1, sizeof *command->texts);
  command->flags = calloc(own + BUILT_IN_COUNT, sizeof *command->flags);
  command->operands = calloc(argc + 1, sizeof *command->operands);
  command->explanation.words = calloc(argc + 1, sizeof *command->explanation.words);
  if (!command->values || !command->texts || !command->flags || !command->operands ||
      !command->explanation.words) {
    hs_fail(error, HS_FAILED, "out of memory");
    return false;
  }
  for (int i = 0; i < own; i++) {
    command->values[i] = hs_parameter_default(&interface->options[i]);
    command->flags[i] = hs_parameter_flag(&interface->options[i], &command->texts[i]);
  }
  memcpy(command->flags + own, BUILT_INS, sizeof BUILT_INS);
  command->arguments = (hs_arguments){.count = argc,
                                      .next = 1,
                                      .words = argv,
                                      .flags = command->flags,
                                      .flag_count = own + BUILT_IN_COUNT,
                                      .first_reserved = own};
  return true;
}

bool hs_command_parse(hs_command_line *command, const hs_interface *interface, int argc,
                      char **argv, hs_error *error) {
  *command = (hs_command_line){.interface = interface, .settings.iterations = -1};
  if (!prepare(command, argc, argv, error))
    return false;
  int own = interface->option_count;
  while (command->action != HS_SHOW_HELP) {
    const char *text = NULL;
    int first_word = command->arguments.next;
    int index = hs_next_argument(&command->arguments, &text, error);
    if (index == HS_NO_MORE_ARGUMENTS)
      break;
    if (index == HS_BAD_ARGUMENT)
      return false;
    if (index == HS_OPERAND)
      command->operands[command->operand_count++] = text;
    else if (index < own ? !hs_parameter_parse(&interface->options[index], text,
                                               &command->values[index], error)
                         : !apply(command, (BuiltIn)(index - own), text, error))
      return false;
    while (index >= 0 && (index < own || index == own + INPUT_RATE) &&
           first_word < command->arguments.next && !command->explanation.is_in_sketch)
      command->explanation.words[command->explanation.word_count++] = argv[first_word++];
  }
  if (command->explanation.platform && command->action == HS_RUN_FILES)
    return hs_fail(error, HS_MISUSED, "--platform goes with --explain");
  bool runs = command->action == HS_RUN_FILES || command->action >= HS_PROBE;
  for (int i = 0; i < own && runs; i++) {
    // A report on made-up items opens no file, so it needs no path.
    bool needs_no_text = command->action >= HS_EXPLAIN && command->operand_count == 0;
    if (interface->options[i].is_string && needs_no_text)
      continue;
    if (interface->options[i].is_required && command->explanation.is_in_sketch)
      return hs_fail(error, HS_MISUSED, "the parameter '%s' has no default; give -D %s=VALUE",
                     interface->options[i].name, interface->options[i].name);
    if (!hs_parameter_check(&interface->options[i], &command->values[i], error))
      return false;
  }
  return true;
}

void hs_command_release(hs_command_line *command) {
  for (int i = 0; command->values && i < command->interface->option_count; i++)
    free((void *)command->values[i].items);
  free(command->values);
  free(command->texts);
  free(command->flags);
  free(command->operands);
  free(command->explanation.words);
}

void hs_command_print_help(const hs_command_line *command, const char *program, FILE *stream) {
  const hs_interface *interface = command->interface;
  bool reads = interface->input.kind != HS_ITEM_VOID;
  bool writes = interface->output.kind != HS_ITEM_VOID;
  const char *operands = reads ? (writes ? " [INPUT [OUTPUT]]" : " [INPUT]") : " [OUTPUT]";
  fprintf(stream, "Usage: %s [options]%s\n", program, reads || writes ? operands : "");
  if (reads && writes)
    fprintf(stream, "       %s [options] -o DIR INPUT...\n", program);
  fprintf(stream, "\n%s: %s -> %s\n", interface->name, reads ? interface->input.name : "void",
          writes ? interface->output.name : "void");
  if (reads || writes)
    fputs("A file that is '-' or left out is standard input or output.\n", stream);
  if (interface->option_count) {
    fputs("\nParameters:\n", stream);
    hs_print_flags(stream, &command->arguments, 0, interface->option_count);
  }
  fputs("\nOptions (each is also --hs-NAME):\n", stream);
  hs_print_flags(stream, &command->arguments, interface->option_count,
                 command->arguments.flag_count);
}
