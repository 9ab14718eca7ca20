// For passes that move work out of an image's stage into a new stage ahead of it.
#ifndef CODEGEN_OPT_NEW_STAGE_H
#define CODEGEN_OPT_NEW_STAGE_H

#include "codegen/analysis/stage.h"

enum { ROWS, COLUMNS, AXIS_COUNT };

// A stage of two foralls, neither of whose counts depends on the other, with no third inside.
typedef struct ImageStage {
  Instruction *foralls[AXIS_COUNT];
  Usages usages; // of the arrays declared outside it
  int depth;     // of its first index
} ImageStage;

// `ahead` builds just before the stage. It returns whether it changed anything.
typedef bool StageRewriter(Builder *ahead, ImageStage *stage);

// Offers each image stage of the routine to `rewriter`, until it changes one.
bool rewrite_image_stage(Module *module, Routine *routine, StageRewriter *rewriter);

// Whether the stage only reads the array.
bool is_input(ImageStage *stage, const Array *array);

// A loop's count as an int that is not negative.
Value *checked_count(Builder *builder, Value *count);

// The count of an axis that is `extra`, a long, longer than the stage's; 0 if that is empty.
Value *longer_axis(Builder *builder, const ImageStage *stage, int axis, Value *extra);

// Declares an image that the new stage will fill and that is never inlined. Returns its shape.
Access declare_image(Builder *builder, const char *name, Scalar scalar, int channels,
                     Value *const sizes[AXIS_COUNT]);

// Moves the builder into a new stage's inner forall, and returns it as it was.
Builder enter_image(Builder *builder, Value *const sizes[AXIS_COUNT], Value *indices[AXIS_COUNT]);

// Lets the old stage's instructions follow, computing its pixel at `indices`. Those of its checks
// that depend only on sizes, or on the index of `kept_axis`, come first; -1 keeps no axis.
void bind_pixel(Builder *builder, const ImageStage *stage, Value *const indices[AXIS_COUNT],
                int kept_axis);

Access channel_at(Values *values, Access image, Value *const indices[AXIS_COUNT], int channel);

#endif
