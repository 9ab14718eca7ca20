// Decides whether two iterations of a forall can meet at one element.
#ifndef LANG_CHECK_FORALL_MEETING_H
#define LANG_CHECK_FORALL_MEETING_H

#include "lang/check/forall_survey.h"

// A mask with a bit for each of the forall's indices.
unsigned all_indices(const SurveyedForall *forall);

// Bit k is set if `first` in one iteration and `second` in another cannot touch the same element
// unless the two agree in index k. So all_indices() means that different iterations never meet.
// The two places must overlap.
unsigned separating_indices(const SurveyedForall *forall, const Access *first,
                            const Access *second);

#endif
