// Made-up items in place of all of a program's inputs, and nothing in place of its outputs.
#ifndef RT_APP_STAND_INS_H
#define RT_APP_STAND_INS_H

#include "rt/app/command.h"
#include "rt/app/made_up.h"

typedef struct hs_stand_ins {
  const hs_command_line *command;
  double rate; // what input_rate() gives; the caller may change it
  bool has_given_rate;
  hs_files files;
  hs_made_up *inputs; // each FileReader's, by its index, and then the top level's
} hs_stand_ins;

// Fills in a job that replays them, and must not outlive them. With `is_brief` each input has one
// item. Release them even after a failure.
bool hs_stand_ins_create(hs_stand_ins *stand_ins, const hs_command_line *command,
                         const hs_dimensions *size, bool is_brief, hs_job *job, hs_error *error);
void hs_stand_ins_release(hs_stand_ins *stand_ins);

// The first input's items, or NULL if the program has no input.
const hs_item_type *hs_first_input(const hs_interface *interface);

#endif
