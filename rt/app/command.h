// A built program's command line, parsed.
#ifndef RT_APP_COMMAND_H
#define RT_APP_COMMAND_H

#include "rt/app/parameters.h"

typedef enum hs_action {
  HS_RUN,
  HS_SHOW_HELP,
  HS_SHOW_VERSION,
  HS_LIST_DEVICES,
  HS_LIST_VARIANTS,
  HS_PROBE,
  HS_TUNE
} hs_action;

typedef struct hs_command {
  const hs_interface *interface;
  hs_action action;
  hs_settings settings;    // but for `trace`
  hs_option_value *values; // one for each of the program's parameters
  const char *trace_path, *folder;
  hs_dimensions size;
  const hs_format *input_format, *output_format;
  hs_ratio input_rate, output_rate;
  hs_depth output_depth;
  int quality; // 0 if not given
  int operand_count;
  const char **operands;

  hs_arguments arguments;
  hs_flag *flags;
  hs_parameter_texts *texts;
} hs_command;

// Release the command even after a failure.
bool hs_command_parse(hs_command *command, const hs_interface *interface, int argc, char **argv,
                      hs_error *error);
void hs_command_release(hs_command *command);

void hs_command_list_variants(const hs_command *command, FILE *stream);
void hs_command_print_help(const hs_command *command, const char *program, FILE *stream);

#endif
