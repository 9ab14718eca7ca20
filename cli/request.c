#include "cli/request.h"

#include "cli/chain.h"
#include "cli/library.h"
#include "cli/options.h"
#include "rt/app/arguments.h"
#include "rt/app/suggest.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef enum Flag {
  FLAG_OUTPUT,
  FLAG_EXPRESSION,
  FLAG_CHECK,
  FLAG_EMIT,
  FLAG_EXPLAIN,
  FLAG_INTERPRET,
  FLAG_LIBRARY,
  FLAG_MPI,
  FLAG_DEFINE,
  FLAG_TOP,
  FLAG_INCLUDE,
  FLAG_LINK,
  FLAG_LINK_FOLDER,
  FLAG_PLAIN_CODE,
  FLAG_FAST_MATH,
  FLAG_TARGET,
  FLAG_SIZE,
  FLAG_VARIANT,
  FLAG_PLATFORM,
  FLAG_DEVICES,
  FLAG_SPLIT,
  FLAG_THREADS,
  FLAG_INPUT_RATE,
  FLAG_STATS,
  FLAG_MARKDOWN,
  FLAG_EXAMPLES,
  FLAG_HELP,
  FLAG_SHORT_HELP,
  FLAG_VERSION,
  FLAG_COUNT
} Flag;

static const hs_flag FLAGS[FLAG_COUNT] = {
    [FLAG_OUTPUT] = {"-o", HS_TAKES_VALUE, "FILE", "where to write the program, code or report"},
    [FLAG_EXPRESSION] = {"-e", HS_TAKES_VALUE, "PIPELINE",
                         "library filters, as in 'Gray | Gaussian(1.5)'"},
    [FLAG_CHECK] = {"--check", HS_TAKES_NOTHING, NULL, "only report errors"},
    [FLAG_EMIT] = {"--emit", HS_TAKES_VALUE, "c|opencl|ir", "print the generated code"},
    [FLAG_EXPLAIN] = {"--explain", HS_MAY_TAKE_VALUE, NULL,
                      "say where each filter runs, and why; =text|json|dot|html"},
    [FLAG_INTERPRET] = {"--interpret", HS_TAKES_NOTHING, NULL,
                        "with run: use the reference interpreter"},
    [FLAG_LIBRARY] = {"--library", HS_TAKES_NOTHING, NULL,
                      "build a C library and its header, as -o DIR/NAME"},
    [FLAG_MPI] = {"--mpi", HS_TAKES_NOTHING, NULL, "build a program that mpirun can share out"},
    [FLAG_DEFINE] = {"-D", HS_TAKES_VALUE, "NAME=VALUE", "fix a parameter at compile time"},
    [FLAG_TOP] = {"--top", HS_TAKES_VALUE, "NAME", "the top-level stream, as Name or 'Name<type>'"},
    [FLAG_INCLUDE] = {"-I", HS_TAKES_VALUE, "DIR", "also look for imports and C headers in DIR"},
    [FLAG_LINK] = {"-l", HS_TAKES_VALUE, "NAME", "link a library that native blocks call"},
    [FLAG_LINK_FOLDER] = {"-L", HS_TAKES_VALUE, "DIR", "also look for libraries in DIR"},
    [FLAG_PLAIN_CODE] = {"-O0", HS_TAKES_NOTHING, NULL, "no fusion, and scalar code"},
    [FLAG_FAST_MATH] = {"--fast-math", HS_TAKES_NOTHING, NULL,
                        "let floats differ between devices, for speed"},
    [FLAG_TARGET] = {"--target", HS_TAKES_VALUE, "CPU",
                     "native (default), portable, x86-64, x86-64-v2, -v3 or -v4"},
    [FLAG_SIZE] = {"--size", HS_TAKES_VALUE, "WxH[..WxH]",
                   "the expected input, for variants and --explain"},
    [FLAG_VARIANT] = {"--variant", HS_TAKES_VALUE, "NAME", "keep only this variant"},
    [FLAG_PLATFORM] = {"--platform", HS_TAKES_VALUE, "FILE",
                       "plan for the machine that hsc devices recorded there"},
    [FLAG_DEVICES] = {"--devices", HS_TAKES_VALUE, "LIST", "with --explain: as a program takes it"},
    [FLAG_SPLIT] = {"--split", HS_TAKES_VALUE, "SHARES", "likewise"},
    [FLAG_THREADS] = {"--threads", HS_TAKES_VALUE, "N", "likewise"},
    [FLAG_INPUT_RATE] = {"--input-rate", HS_TAKES_VALUE, "HZ", "likewise"},
    [FLAG_STATS] = {"--stats", HS_TAKES_NOTHING, NULL, "with --explain: also build and measure"},
    [FLAG_MARKDOWN] = {"--markdown", HS_TAKES_NOTHING, NULL, "with list: a reference, in Markdown"},
    [FLAG_EXAMPLES] = {"--examples", HS_TAKES_NOTHING, NULL,
                       "with list: the reference's pictures, and their pipelines"},
    [FLAG_HELP] = {"--help", HS_TAKES_NOTHING, NULL, "show this help"},
    [FLAG_SHORT_HELP] = {"-h", HS_TAKES_NOTHING, NULL, NULL},
    [FLAG_VERSION] = {"--version", HS_TAKES_NOTHING, NULL, "show the version"},
};

static const char *const COMMANDS[] = {"run", "list", "devices", "tune"};

typedef struct Parser {
  Arena *arena;
  Request *request;
  hs_error *error;
  hs_arguments arguments;
  bool is_run, is_list;
  const char *size;        // as given to --size, or NULL
  const char *report_flag; // one that only --explain takes, or NULL
  const char *goal_flag;   // the one that chose the goal, or NULL
} Parser;

static hs_arguments arguments_of(int argc, char **argv) {
  return (hs_arguments){.count = argc,
                        .next = 1,
                        .words = argv,
                        .flags = FLAGS,
                        .flag_count = FLAG_COUNT,
                        .first_reserved = FLAG_COUNT};
}

void request_print_help(FILE *stream) {
  fputs(
      "Usage: hsc [options] FILE... -o PROGRAM          build a program\n"
      "       hsc run [options] FILE... [arguments]    build into the cache, then run\n"
      "       hsc run -e PIPELINE [arguments]          run library filters on a file\n"
      "       hsc --library FILE... -o DIR/NAME        build a library for C and C++\n"
      "       hsc list [WORD]                          show the library's filters\n"
      "       hsc devices                              measure the devices, and show their rates\n"
      "       hsc tune [options]                       measure this machine, and train its model\n"
      "       hsc --explain FILE...                    say where each filter runs, and why\n"
      "       hsc --check FILE...                      only report errors\n"
      "       hsc --emit=c|opencl|ir FILE...           print the generated code\n"
      "\nA FILE is a .hs or .str source, or C code for native blocks (.c, .o, .a or .so).\n"
      "-e PIPELINE can stand for the FILEs in each form:\n"
      "\n  hsc run -e 'Gray | Gaussian(1.5) | Canny(50, 150)' photo.jpg edges.png\n"
      "\nOptions:\n",
      stream);
  hs_arguments arguments = arguments_of(0, NULL);
  hs_print_flags(stream, &arguments, 0, FLAG_COUNT);
  fputs("\nCC names the C compiler. `hsc run FILE --help` lists a program's own options.\n",
        stream);
}

// ---- Options ----

static bool set_goal(Parser *parser, Goal goal, Flag flag) {
  if (parser->goal_flag && parser->request->goal != goal)
    return hs_fail(parser->error, HS_MISUSED, "%s cannot be combined with %s", FLAGS[flag].name,
                   parser->goal_flag);
  parser->goal_flag = FLAGS[flag].name;
  parser->request->goal = goal;
  return true;
}

static bool parse_emit(Parser *parser, const char *text) {
  static const char *const KINDS[] = {"c", "opencl", "ir"};
  hs_suggestion suggestion = {.typed = text, .length = strlen(text)};
  for (int i = 0; i < 3; i++) {
    if (strcmp(text, KINDS[i]) == 0)
      return set_goal(parser, (Goal)(GOAL_EMIT_C + i), FLAG_EMIT);
    hs_suggestion_consider(&suggestion, KINDS[i]);
  }
  return hs_fail(parser->error, HS_MISUSED, "--emit needs c, opencl or ir, not '%s'%s", text,
                 hs_suggestion_text(&suggestion));
}

static bool parse_definition(Parser *parser, const char *text) {
  const char *equals = strchr(text, '=');
  if (!equals || equals == text)
    return hs_fail(parser->error, HS_MISUSED, "-D needs NAME=VALUE, not '%s'", text);
  const char *name = arena_string(parser->arena, text, equals - text);
  APPEND(parser->arena, parser->request->graph.definitions, (Definition){name, equals + 1});
  return true;
}

static bool parse_size(Parser *parser, const char *text) {
  const char *dots = strstr(text, "..");
  const char *first = dots ? arena_string(parser->arena, text, dots - text) : text;
  hs_dimensions least, most;
  if (!hs_parse_dimensions("--size", first, &least, parser->error) ||
      !hs_parse_dimensions("--size", dots ? dots + 2 : text, &most, parser->error))
    return false;
  parser->request->least_size = hs_dimensions_elements(least);
  parser->request->most_size = hs_dimensions_elements(most);
  bool is_ordered = least.count == most.count;
  for (int i = 0; is_ordered && i < least.count; i++)
    is_ordered = least.sizes[i] <= most.sizes[i];
  return is_ordered ||
         hs_fail(parser->error, HS_MISUSED,
                 "--size needs a range from small to large, such as 640x480..1920x1080, not '%s'",
                 text);
}

static bool read_platform(Parser *parser, const char *path) {
  hs_machine *machine = NEW(parser->arena, hs_machine);
  if (!hs_machine_read(machine, path, parser->error))
    return false;
  hs_hash_bytes(&parser->request->identity, machine, sizeof *machine);
  parser->request->platform = machine;
  return true;
}

static bool parse_explain(Parser *parser, const char *text) {
  hs_rendering rendering;
  if (!hs_parse_rendering(text, &rendering, parser->error))
    return false;
  bool is_interactive = rendering == HS_AS_SUITS && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
  parser->request->extent =
      is_interactive || rendering == HS_AS_HTML ? SKETCH_WITH_LISTINGS : SKETCH;
  hs_hash_bytes(&parser->request->identity, &parser->request->extent, sizeof(Extent));
  return set_goal(parser, GOAL_EXPLAIN, FLAG_EXPLAIN);
}

// Keeps the option for a sketch, or for the whole program that a sketch may need. Of a range of
// sizes, the report is for the largest.
static void pass_on(Parser *parser, Flag flag, const char *text) {
  Request *request = parser->request;
  const char *name = FLAGS[flag].name, *equals = *text ? "=" : "";
  if (flag == FLAG_SIZE && strstr(text, ".."))
    text = strstr(text, "..") + 2;
  if (flag >= FLAG_DEVICES && flag <= FLAG_STATS)
    parser->report_flag = name;
  if (flag == FLAG_OUTPUT)
    APPEND(parser->arena, request->report_words, arena_format(parser->arena, "-o=%s", text));
  else if (flag == FLAG_EXPLAIN || flag == FLAG_SIZE ||
           (flag >= FLAG_PLATFORM && flag <= FLAG_STATS))
    APPEND(parser->arena, request->report_words,
           arena_format(parser->arena, "--hs-%s%s%s", name + 2, equals, text));
  else if (flag >= FLAG_DEFINE && flag <= FLAG_VARIANT)
    APPEND(parser->arena, request->build_words,
           arena_format(parser->arena, "%s%s%s", name, equals, text));
}

static bool apply(Parser *parser, Flag flag, const char *text) {
  Request *request = parser->request;
  if (FLAGS[flag].kind == HS_TAKES_VALUE && !*text)
    return hs_fail(parser->error, HS_MISUSED, "%s needs a value", FLAGS[flag].name);
  hs_hash_string(&request->identity, FLAGS[flag].name);
  hs_hash_string(&request->identity, text);
  pass_on(parser, flag, text);
  switch (flag) {
  case FLAG_EXPLAIN:
    return parse_explain(parser, text);
  case FLAG_DEVICES:
  case FLAG_SPLIT:
    *(flag == FLAG_SPLIT ? &request->split : &request->devices) = text;
    return true;
  case FLAG_THREADS:
    request->threads = (int)strtol(text, NULL, 10); // the sketch checks it
    return true;
  case FLAG_INPUT_RATE:
  case FLAG_STATS:
    return true;
  case FLAG_EXPRESSION:
    if (request->pipeline)
      return hs_fail(parser->error, HS_MISUSED, "-e is given twice; join filters with '|'");
    request->pipeline = text;
    return true;
  case FLAG_MARKDOWN:
    return set_goal(parser, GOAL_LIST_MARKDOWN, flag);
  case FLAG_EXAMPLES:
    return set_goal(parser, GOAL_LIST_EXAMPLES, flag);
  case FLAG_CHECK:
    return set_goal(parser, GOAL_CHECK, flag);
  case FLAG_EMIT:
    return parse_emit(parser, text);
  case FLAG_INTERPRET:
    return set_goal(parser, GOAL_INTERPRET, flag);
  case FLAG_LIBRARY:
    return set_goal(parser, GOAL_LIBRARY, flag);
  case FLAG_MPI:
    request->is_for_mpi = true;
    return true;
  case FLAG_DEFINE:
    return parse_definition(parser, text);
  case FLAG_TARGET:
    return target_find(text, &request->target, parser->error);
  case FLAG_SIZE:
    parser->size = text;
    return parse_size(parser, text);
  case FLAG_PLATFORM:
    return read_platform(parser, text);
  case FLAG_VARIANT:
    request->variant = text;
    return true;
  case FLAG_OUTPUT:
    request->output = text;
    return true;
  case FLAG_TOP:
    request->graph.top = text;
    return true;
  case FLAG_INCLUDE:
    APPEND(parser->arena, request->sources.include, text);
    APPEND(parser->arena, request->natives.include, text);
    return true;
  case FLAG_LINK:
    APPEND(parser->arena, request->natives.libraries, text);
    return true;
  case FLAG_LINK_FOLDER:
    APPEND(parser->arena, request->natives.folders, text);
    return true;
  case FLAG_PLAIN_CODE:
    request->codegen.optimise = false;
    return true;
  case FLAG_FAST_MATH:
    request->codegen.fast_math = request->graph.may_approximate = true;
    return true;
  case FLAG_HELP:
  case FLAG_SHORT_HELP:
  case FLAG_VERSION:
    request->goal = flag == FLAG_VERSION ? GOAL_VERSION : GOAL_HELP;
    return true;
  case FLAG_COUNT:
    break;
  }
  return true;
}

// ---- Operands ----

static bool is_source_name(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && (strcmp(dot, ".hs") == 0 || strcmp(dot, ".str") == 0);
}

// After `hsc run`, the sources end at the first word that does not name one.
static void take_run_operands(Parser *parser, const char *first) {
  Request *request = parser->request;
  hs_arguments *arguments = &parser->arguments;
  const char *last = first;
  APPEND(parser->arena, request->sources.files, first);
  for (; arguments->next < arguments->count; arguments->next++) {
    const char *word = arguments->words[arguments->next];
    if (word[0] == '-' || !(is_source_name(word) || natives_is_file_name(word)))
      break;
    if (natives_is_file_name(word)) {
      APPEND(parser->arena, request->natives.files, word);
    } else {
      APPEND(parser->arena, request->sources.files, word);
      last = word;
    }
  }
  const char *slash = strrchr(last, '/'), *name = slash ? slash + 1 : last;
  size_t length = is_source_name(name) ? (size_t)(strrchr(name, '.') - name) : strlen(name);
  request->program_argv = NEW_ARRAY(parser->arena, char *, arguments->count + 1);
  request->program_argv[request->program_argc++] = arena_string(parser->arena, name, length);
  while (arguments->next < arguments->count)
    request->program_argv[request->program_argc++] = arguments->words[arguments->next++];
}

static void add_program_argument(Parser *parser, const char *word) {
  Request *request = parser->request;
  request->program_argv[request->program_argc++] = arena_format(parser->arena, "%s", word);
}

static bool is_compiler_option(const char *word) {
  const Flag flags[] = {FLAG_EXPRESSION, FLAG_INTERPRET, FLAG_PLAIN_CODE, FLAG_FAST_MATH,
                        FLAG_TARGET};
  for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
    const char *name = FLAGS[flags[i]].name;
    if (strcspn(word, "=") == strlen(name) && strncmp(word, name, strlen(name)) == 0)
      return true;
  }
  return false;
}

// After `hsc run -e PIPELINE` come any sources with filters of the user's own, then the program's
// arguments. That program has no parameters, so hsc's options may stand among them.
static bool take_pipeline_arguments(Parser *parser) {
  enum { ADDED_WORDS = 4 }; // the name, -o, --size and NULL
  Request *request = parser->request;
  hs_arguments *arguments = &parser->arguments;
  request->program_argv = NEW_ARRAY(parser->arena, char *, arguments->count + ADDED_WORDS);
  add_program_argument(parser, HSC_NAME);
  if (request->output)
    add_program_argument(parser, arena_format(parser->arena, "-o=%s", request->output));
  if (parser->size)
    add_program_argument(parser, arena_format(parser->arena, "--size=%s", parser->size));
  request->output = NULL;
  int first = request->program_argc;
  while (arguments->next < arguments->count) {
    const char *word = arguments->words[arguments->next], *text = NULL;
    if (!arguments->only_operands && is_compiler_option(word)) {
      int index = hs_next_argument(arguments, &text, parser->error);
      if (index < 0 || !apply(parser, (Flag)index, text))
        return false;
      continue;
    }
    arguments->only_operands |= strcmp(word, "--") == 0;
    arguments->next++;
    bool may_be_source = request->program_argc == first && *word != '-';
    if (may_be_source && is_source_name(word))
      APPEND(parser->arena, request->sources.files, word);
    else if (may_be_source && natives_is_file_name(word))
      APPEND(parser->arena, request->natives.files, word);
    else
      add_program_argument(parser, word);
  }
  return true;
}

static bool take_first_operand(Parser *parser, const char *word) {
  parser->is_run = strcmp(word, "run") == 0;
  parser->is_list = strcmp(word, "list") == 0;
  if (parser->is_run || parser->is_list)
    return true;
  hs_suggestion suggestion = {.typed = word, .length = strlen(word)};
  for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
    if (strcmp(word, COMMANDS[i]) == 0)
      return hs_fail(parser->error, HS_MISUSED, "the options of 'hsc %s' go after that word", word);
    hs_suggestion_consider(&suggestion, COMMANDS[i]);
  }
  if (!strpbrk(word, "./") && access(word, F_OK) != 0) {
    hs_suggestion_consider(&suggestion, FLAGS[FLAG_CHECK].name);
    hs_suggestion_consider(&suggestion, FLAGS[FLAG_HELP].name);
    hs_suggestion_consider(&suggestion, FLAGS[FLAG_VERSION].name);
    return hs_fail(parser->error, HS_MISUSED, "'%s' is neither a command nor a file%s", word,
                   suggestion.best ? hs_suggestion_text(&suggestion) : "; see --help");
  }
  APPEND(parser->arena, parser->request->sources.files, word);
  return true;
}

static bool take_operand(Parser *parser, const char *word) {
  if (parser->is_list && parser->request->word)
    return hs_fail(parser->error, HS_MISUSED, "list takes one word, and '%s' is a second", word);
  if (parser->is_list)
    parser->request->word = word;
  else if (natives_is_file_name(word))
    APPEND(parser->arena, parser->request->natives.files, word);
  else if (parser->is_run)
    take_run_operands(parser, word);
  else if (parser->request->sources.files.count == 0)
    return take_first_operand(parser, word);
  else
    APPEND(parser->arena, parser->request->sources.files, word);
  return true;
}

// ---- The whole ----

static bool is_same_file(const char *path, const struct stat *other) {
  struct stat status;
  return stat(path, &status) == 0 && status.st_dev == other->st_dev &&
         status.st_ino == other->st_ino;
}

// Imports are not known yet, so any existing file that is named like a source counts as one.
static bool check_output(const Request *request, hs_error *error) {
  struct stat output;
  if (!request->output || stat(request->output, &output) != 0)
    return true;
  bool is_source = is_source_name(request->output);
  FOR_EACH(path, request->sources.files)
    is_source |= is_same_file(path, &output);
  FOR_EACH(path, request->natives.files)
    is_source |= is_same_file(path, &output);
  if (is_source)
    return hs_fail(error, HS_MISUSED, "-o %s would overwrite a source file", request->output);
  if (S_ISDIR(output.st_mode))
    return hs_fail(error, HS_MISUSED, "-o %s is a directory; name the file", request->output);
  return true;
}

static bool check_list(const Parser *parser) {
  Request *request = parser->request;
  if (!parser->is_list)
    return hs_fail(parser->error, HS_MISUSED, "%s goes with list", parser->goal_flag);
  const char *other = request->pipeline ? "-e" : request->output ? "-o" : NULL;
  if (parser->goal_flag && !goal_is_list(request->goal))
    other = parser->goal_flag;
  if (other)
    return hs_fail(parser->error, HS_MISUSED, "%s cannot be combined with list", other);
  request->goal = parser->goal_flag ? request->goal : GOAL_LIST;
  return true;
}

static bool check_pipeline(const Parser *parser) {
  Request *request = parser->request;
  if (request->graph.top)
    return hs_fail(parser->error, HS_MISUSED, "--top cannot be combined with -e");
  request->graph.top = CHAIN_NAME;
  FOR_EACH(path, request->sources.files) {
    if (!is_source_name(path))
      return hs_fail(parser->error, HS_MISUSED,
                     "%s is not a source file; to filter it, use hsc run -e PIPELINE INPUT OUTPUT",
                     path);
  }
  return true;
}

static bool check_goal(const Parser *parser) {
  Request *request = parser->request;
  hs_error *error = parser->error;
  if (parser->is_list || goal_is_list(request->goal))
    return check_list(parser);
  if (request->pipeline && !check_pipeline(parser))
    return false;
  if (request->sources.files.count == 0 && !request->pipeline)
    return hs_fail(error, HS_MISUSED, "no source file; see --help");
  if (parser->is_run && parser->goal_flag && request->goal != GOAL_INTERPRET)
    return hs_fail(error, HS_MISUSED, "%s cannot be combined with run", parser->goal_flag);
  if (parser->report_flag && request->goal != GOAL_EXPLAIN)
    return hs_fail(error, HS_MISUSED,
                   "%s goes with --explain; a program's own options follow its source",
                   parser->report_flag);
  if (!parser->is_run && request->goal == GOAL_INTERPRET)
    return hs_fail(error, HS_MISUSED, "--interpret goes with run: hsc run --interpret FILE");
  if (parser->is_run && request->output)
    return hs_fail(error, HS_MISUSED, "run has no -o; a program's own options follow its source");
  if (request->goal == GOAL_CHECK && request->output)
    return hs_fail(error, HS_MISUSED, "--check writes nothing, so it has no -o");
  if (request->is_for_mpi &&
      (parser->is_run || (request->goal != GOAL_BUILD && request->goal != GOAL_CHECK)))
    return hs_fail(error, HS_MISUSED, "--mpi cannot be combined with %s",
                   parser->is_run ? "run" : parser->goal_flag);
  if (request->goal == GOAL_LIBRARY)
    return library_check_output(request->output, error);
  if (parser->is_run && request->goal == GOAL_BUILD)
    request->goal = GOAL_RUN;
  if (request->goal == GOAL_BUILD && (!request->output || strcmp(request->output, "-") == 0))
    return hs_fail(error, HS_MISUSED, "name the program with -o FILE, or use hsc run or --check");
  if (goal_is_run(request->goal) && request->target.vector_bytes > target_native_vector_bytes())
    return hs_fail(error, HS_FAILED, "this CPU cannot run code for %s", request->target.name);
  return check_output(request, error);
}

bool request_parse(Arena *arena, int argc, char **argv, Request *request, hs_error *error) {
  *request = (Request){.codegen.optimise = true, .graph.read = option_read};
  Parser parser = {
      .arena = arena, .request = request, .error = error, .arguments = arguments_of(argc, argv)};
  if (!target_find("native", &request->target, error))
    return false;
  for (;;) {
    const char *text = NULL;
    int index = hs_next_argument(&parser.arguments, &text, error);
    if (index == HS_NO_MORE_ARGUMENTS)
      break;
    if (index == HS_BAD_ARGUMENT ||
        !(index == HS_OPERAND ? take_operand(&parser, text) : apply(&parser, (Flag)index, text)))
      return false;
    if (request->goal == GOAL_HELP || request->goal == GOAL_VERSION)
      return true;
    if (parser.is_run && request->pipeline && !request->program_argv &&
        !take_pipeline_arguments(&parser))
      return false;
  }
  FOR_EACH(path, request->sources.files)
    hs_hash_string(&request->identity, path);
  request->codegen.vector_bytes = request->target.vector_bytes;
  return check_goal(&parser);
}
