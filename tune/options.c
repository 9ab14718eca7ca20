#include "tune/options.h"

#include "rt/app/arguments.h"

#include <stdlib.h>
#include <string.h>

// `hsc devices` has those before FLAG_BUDGET, and `hsc tune` those after FLAG_PLATFORM.
typedef enum Flag {
  FLAG_PLATFORM,
  FLAG_HELP,
  FLAG_SHORT_HELP,
  FLAG_VERSION,
  FLAG_BUDGET,
  FLAG_DEVICES,
  FLAG_SUITE,
  FLAG_PROFILE,
  FLAG_EVALUATE,
  FLAG_STRATEGY,
  FLAG_SIZE, // these go with a program
  FLAG_EXHAUSTIVE,
  FLAG_DEFINE, // and these are passed on to hsc
  FLAG_TOP,
  FLAG_INCLUDE,
  FLAG_LIBRARY,
  FLAG_LIBRARY_FOLDER,
  FLAG_TARGET,
  FLAG_FAST_MATH,
  FLAG_COUNT
} Flag;

static const hs_flag FLAGS[FLAG_COUNT] = {
    [FLAG_PLATFORM] = {"--platform", HS_TAKES_VALUE, "FILE",
                       "show a recorded machine, and measure nothing"},
    [FLAG_HELP] = {"--help", HS_TAKES_NOTHING, NULL, "show this help"},
    [FLAG_SHORT_HELP] = {"-h", HS_TAKES_NOTHING, NULL, NULL},
    [FLAG_VERSION] = {"--version", HS_TAKES_NOTHING, NULL, "show the version"},
    [FLAG_BUDGET] = {"--budget", HS_TAKES_VALUE, "SECONDS", "how long it may take (300)"},
    [FLAG_DEVICES] = {"--devices", HS_TAKES_VALUE, "cpu,cl0",
                      "the devices to split between (the CPU and every GPU)"},
    [FLAG_SUITE] = {"--suite", HS_TAKES_VALUE, "DIR", "time the programs in DIR, not hsc's own"},
    [FLAG_PROFILE] = {"--profile", HS_TAKES_VALUE, "FILE",
                      "where the timings are kept (in the cache)"},
    [FLAG_EVALUATE] = {"--evaluate", HS_TAKES_NOTHING, NULL,
                       "score each strategy on the timings, and measure nothing"},
    [FLAG_STRATEGY] = {"--strategy", HS_TAKES_VALUE, "NAME", "with --evaluate: only this one"},
    [FLAG_SIZE] = {"--size", HS_TAKES_VALUE, "WxH", "with a program: its input's size (1920x1080)"},
    [FLAG_EXHAUSTIVE] = {"--exhaustive", HS_TAKES_NOTHING, NULL,
                         "with a program: measure every placement too"},
    [FLAG_DEFINE] = {"-D", HS_TAKES_VALUE, "NAME=VALUE",
                     "as for hsc; so are --top, -I, -l, -L, --target, --fast-math"},
    [FLAG_TOP] = {"--top", HS_TAKES_VALUE, NULL, NULL},
    [FLAG_INCLUDE] = {"-I", HS_TAKES_VALUE, NULL, NULL},
    [FLAG_LIBRARY] = {"-l", HS_TAKES_VALUE, NULL, NULL},
    [FLAG_LIBRARY_FOLDER] = {"-L", HS_TAKES_VALUE, NULL, NULL},
    [FLAG_TARGET] = {"--target", HS_TAKES_VALUE, NULL, NULL},
    [FLAG_FAST_MATH] = {"--fast-math", HS_TAKES_NOTHING, NULL, NULL},
};

static const double default_budget = 300, most_budget = 1e6;

static hs_arguments arguments_of(Command command, int count, char **words) {
  const hs_flag *first = &FLAGS[command == COMMAND_DEVICES ? FLAG_PLATFORM : FLAG_HELP];
  int flag_count = (int)(&FLAGS[command == COMMAND_DEVICES ? FLAG_BUDGET : FLAG_COUNT] - first);
  return (hs_arguments){.count = count,
                        .next = 1,
                        .words = words,
                        .flags = first,
                        .flag_count = flag_count,
                        .first_reserved = flag_count};
}

void options_print_help(FILE *stream, Command command) {
  if (command == COMMAND_DEVICES)
    fputs("Usage: hsc devices [--platform FILE]\n"
          "\nMeasures the CPU and each OpenCL device, shows their rates, and saves them in the\n"
          "cache, where programs find them.\n",
          stream);
  else
    fputs("Usage: hsc tune [options]              measure this machine, and train its model\n"
          "       hsc tune [options] SOURCE...    find the best device for each part of a program\n"
          "       hsc tune --evaluate [options]   score the ways of choosing a split\n"
          "\nTimes a suite of programs at many sizes under every split, and learns from that how\n"
          "to split other programs. An interrupted run goes on where it stopped.\n",
          stream);
  fputs("\nOptions:\n", stream);
  hs_arguments arguments = arguments_of(command, 0, NULL);
  hs_print_flags(stream, &arguments, 0, arguments.flag_count);
}

static bool parse_budget(const char *text, double *budget, hs_error *error) {
  char *end;
  *budget = strtod(text, &end);
  return (!*end && *budget > 0 && *budget <= most_budget) ||
         hs_fail(error, HS_MISUSED, "--budget needs a number of seconds, such as 300, not '%s'",
                 text);
}

static bool add_word(Words *list, const char *word, hs_error *error) {
  if (list->count == MOST_WORDS)
    return hs_fail(error, HS_MISUSED, "there are over %d sources or options", MOST_WORDS);
  list->words[list->count++] = word;
  return true;
}

static bool apply(Options *options, Flag flag, const char *text, hs_error *error) {
  if (FLAGS[flag].kind == HS_TAKES_VALUE && !*text)
    return hs_fail(error, HS_MISUSED, "%s needs a value", FLAGS[flag].name);
  if (flag >= FLAG_DEFINE)
    return add_word(&options->building, FLAGS[flag].name, error) &&
           (FLAGS[flag].kind == HS_TAKES_NOTHING || add_word(&options->building, text, error));
  switch (flag) {
  case FLAG_SIZE:
    options->size = text;
    return hs_parse_dimensions("--size", text, &(hs_dimensions){0}, error);
  case FLAG_EXHAUSTIVE:
    options->is_exhaustive = true;
    return true;
  case FLAG_BUDGET:
    return parse_budget(text, &options->budget, error);
  case FLAG_DEVICES:
    options->device_list = text;
    return hs_selection_parse(&options->devices, text, false, error);
  case FLAG_PLATFORM:
    options->platform = text;
    return true;
  case FLAG_SUITE:
    options->suite = text;
    return true;
  case FLAG_PROFILE:
    options->profile = text;
    return true;
  case FLAG_EVALUATE:
    options->evaluates = true;
    return true;
  case FLAG_STRATEGY:
    options->strategy = text;
    return true;
  case FLAG_VERSION:
    options->wants_version = true;
    return true;
  default:
    options->wants_help = true;
    return true;
  }
}

static bool check_combination(const Options *options, unsigned given, hs_error *error) {
  const hs_selection *devices = &options->devices;
  if (options->sources.count == 0 && __builtin_popcount(devices->named) == 1 &&
      !devices->names_gpus && !devices->beyond)
    return hs_fail(error, HS_MISUSED, "--devices needs two or more to split between");
  if (options->strategy && !options->evaluates)
    return hs_fail(error, HS_MISUSED, "--strategy goes with --evaluate");
  for (Flag flag = FLAG_BUDGET; flag <= FLAG_SUITE && options->evaluates; flag++)
    if (given >> flag & 1)
      return hs_fail(error, HS_MISUSED, "%s cannot be combined with --evaluate", FLAGS[flag].name);
  bool has_program = options->sources.count > 0;
  for (Flag flag = FLAG_SUITE; flag < FLAG_COUNT; flag++)
    if ((given >> flag & 1) && has_program != (flag >= FLAG_SIZE))
      return hs_fail(error, HS_MISUSED, "%s %s a program", FLAGS[flag].name,
                     has_program ? "cannot be combined with" : "goes with");
  return true;
}

bool options_parse(int argc, char **argv, Options *options, hs_error *error) {
  if (argc < 3 || (strcmp(argv[2], "devices") != 0 && strcmp(argv[2], "tune") != 0))
    return hs_fail(error, HS_MISUSED, "this is a part of hsc; use hsc devices or hsc tune");
  *options = (Options){.hsc = argv[1],
                       .command = strcmp(argv[2], "tune") == 0 ? COMMAND_TUNE : COMMAND_DEVICES,
                       .budget = default_budget};
  hs_arguments arguments = arguments_of(options->command, argc - 2, argv + 2);
  unsigned given = 0;
  while (!options->wants_help && !options->wants_version) {
    const char *text = NULL;
    int index = hs_next_argument(&arguments, &text, error);
    if (index == HS_NO_MORE_ARGUMENTS)
      return check_combination(options, given, error);
    if (index == HS_OPERAND && options->command == COMMAND_TUNE) {
      if (!add_word(&options->sources, text, error))
        return false;
      continue;
    }
    if (index == HS_OPERAND)
      return hs_fail(error, HS_MISUSED, "'hsc %s' takes only options, not '%s'", argv[2], text);
    if (index == HS_BAD_ARGUMENT)
      return false;
    Flag flag = (Flag)(&arguments.flags[index] - FLAGS);
    given |= 1U << flag;
    if (!apply(options, flag, text, error))
      return false;
  }
  return true;
}
