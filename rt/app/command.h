// A built program's command line, parsed.
#ifndef RT_APP_COMMAND_H
#define RT_APP_COMMAND_H

#include "rt/app/parameters.h"

typedef enum hs_action {
  HS_RUN_FILES,
  HS_SHOW_HELP,
  HS_SHOW_VERSION,
  HS_LIST_DEVICES,
  HS_LIST_VARIANTS,
  HS_PROBE, // this and the rest run the program, as HS_RUN_FILES does
  HS_TUNE,
  HS_EXPLAIN,
  HS_TIME
} hs_action;

// The first is interactive on a terminal, and else text.
typedef enum hs_rendering {
  HS_AS_SUITS,
  HS_AS_TEXT,
  HS_AS_JSON,
  HS_AS_DOT,
  HS_AS_HTML
} hs_rendering;

// hsc gives a sketch one of these for each word of the command that runs the whole program.
#define HS_WHOLE_FLAG "--hs-whole"

typedef struct hs_explanation {
  hs_rendering rendering;
  const char *platform; // a file, or NULL for this machine
  bool is_in_sketch;
  // In a sketch, that command. Else the arguments that give the program's parameters.
  int word_count;
  const char **words;
} hs_explanation;

typedef struct hs_command_line {
  const hs_interface *interface;
  hs_action action;
  hs_settings settings;    // but for `trace`
  hs_option_value *values; // one for each of the program's parameters
  const char *trace_path, *folder;
  hs_dimensions size;
  const hs_format *input_format, *output_format;
  hs_ratio input_rate, output_rate;
  hs_depth output_depth;
  int quality;            // 0 if not given
  bool is_all_or_nothing; // a run that fails leaves no output, as among ranks
  hs_explanation explanation;
  int operand_count;
  const char **operands;

  hs_arguments arguments;
  hs_flag *flags;
  hs_parameter_texts *texts;
} hs_command_line;

// Release the command even after a failure.
bool hs_command_parse(hs_command_line *command, const hs_interface *interface, int argc,
                      char **argv, hs_error *error);
void hs_command_release(hs_command_line *command);

// The value of --explain, which may be empty.
bool hs_parse_rendering(const char *text, hs_rendering *rendering, hs_error *error);

void hs_command_list_variants(const hs_command_line *command, FILE *stream);
void hs_command_print_help(const hs_command_line *command, const char *program, FILE *stream);

#endif
