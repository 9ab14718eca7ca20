// A segment in C: for each stage, the functions that run it, find its footprints and measure it;
// then the tables that describe them to the runtime.
#include "codegen/analysis/mix.h"
#include "codegen/emit/emit.h"
#include "codegen/emit/kernel_entry.h"
#include "codegen/emit/pairs.h"
#include "codegen/emit/sliding.h"
#include "codegen/emit/vector_tallies.h"
#include "codegen/emit/vectors.h"

// A C compiler's time grows faster than a function's length.
enum { MAX_POLISHED_INSTRUCTIONS = 4000, MAX_POLISHED_COST = 6000, MAX_OPTIMISED_COST = 12000 };

// What came of a stage's foralls.
typedef struct Outcome {
  VectorShape widest;
  Efforts efforts;
} Outcome;

// `forall` does the work of `original`, `each` iterations at a time.
typedef struct Rewriting {
  const Instruction *forall, *original;
  int each;
} Rewriting;

static bool try_vectors(Emitter *emitter, Rewriting loop, const char *begin, const char *end) {
  Outcome *outcome = emitter->dialect_state;
  VectorShape *widest = &outcome->widest;
  Effort effort = {0};
  VectorShape shape = emit_vector_loop(emitter, loop.forall, begin, end, &effort);
  effort.forall = loop.original;
  for (int kind = 0; kind < HS_MIX_KINDS; kind++)
    effort.counts[kind] /= loop.each;
  APPEND(emitter->arena, outcome->efforts, effort);
  shape.fetches /= loop.each;
  int fetches = widest->fetches ? widest->fetches : shape.fetches; // a sliding row comes first
  if (shape.lanes > widest->lanes)
    *widest = shape;
  widest->fetches = fetches;
  return shape.lanes > 0;
}

static Rewriting as_written(const Instruction *forall) {
  return (Rewriting){forall, forall, 1};
}

static void emit_row(Emitter *emitter, Rewriting loop) {
  int scope = begin_scope(emitter);
  if (!try_vectors(emitter, loop, "0", scalar_of(emitter, loop.forall->value)))
    emit_instruction(emitter, loop.forall);
  end_scope(emitter, scope);
}

static bool emit_pairs(Emitter *emitter, const Instruction *forall) {
  const Instruction *pairs = paired_row(emitter, forall);
  if (!pairs)
    return false;
  emit_row(emitter, (Rewriting){pairs, forall, 2});
  const char *count = scalar_of(emitter, forall->value);
  LINE(emitter, "if (%s %% 2 == 1) {", count);
  int scope = begin_scope(emitter);
  give_name(emitter, forall->result, FORM_SCALAR, text(emitter, "(%s - 1)", count));
  emit_block(emitter, &forall->body);
  end_scope(emitter, scope);
  LINE(emitter, "}");
  return true;
}

static bool emit_cpu_instruction(Emitter *emitter, const Instruction *instruction) {
  if (instruction == inner_forall(emitter->stage) && is_sliding(emitter)) {
    LINE(emitter, "if (%s) {", can_slide_now(emitter));
    int scope = begin_scope(emitter);
    emit_row(emitter, (Rewriting){slid_row(emitter), instruction, 1});
    end_scope(emitter, scope);
    LINE(emitter, "} else {");
    emit_row(emitter, as_written(instruction));
    LINE(emitter, "}");
    return true;
  }
  if (instruction == inner_forall(emitter->stage) && emit_pairs(emitter, instruction))
    return true;
  if (instruction->kind == DO_FORALL)
    return try_vectors(emitter, as_written(instruction), "0",
                       scalar_of(emitter, instruction->value));
  if (instruction->kind == DO_CREATE)
    reserve_scratch(emitter, instruction, bytes_of(emitter, instruction->access, 0));
  return false;
}

static void fill_aprons(Emitter *emitter, int stage) {
  FOR_EACH(use, emitter->segment->arrays) {
    if (!use.apron || use.producer != stage)
      continue;
    Access row =
        *usage_of(&emitter->usages, use.shape->array)->mentions.items[0].instruction->access;
    row.indices[0] = emitter->stage->result;
    row.index_count = 1;
    row.offset = NULL;
    LINE(emitter, "hs_fill_apron(array%d + %s, %s, %d, %d, %d);", use_at,
         address_text(emitter, offset_of(emitter, &row, false)), scalar_of(emitter, row.sizes[1]),
         row.array->element_bytes, use.apron, use.edge == EDGE_MIRRORED);
  }
}

static bool needs_scratch(Emitter *emitter, const Usage *usage) {
  return usage->declaration.instruction && !is_on_stack(emitter, usage->array);
}

static const char *effort_for(Arena *arena, const Instruction *stage) {
  Block all = flatten(arena, &stage->body);
  int computing = own_cost(arena, &all, stage->result->depth);
  FOR_EACH(instruction, all)
    computing -= instruction->access != NULL;
  if (computing > MAX_OPTIMISED_COST)
    return "HS_LEAST_EFFORT ";
  return computing > MAX_POLISHED_COST || all.count > MAX_POLISHED_INSTRUCTIONS ? "HS_LESS_EFFORT "
                                                                                : "";
}

static Outcome emit_run(Module *module, Writer *out, const Segment *segment, int number) {
  Outcome outcome = {.widest.lanes = 1};
  Emitter emitter = stage_emitter(module, out, CPU_KERNEL, segment, number);
  emitter.instruction = emit_cpu_instruction;
  emitter.dialect_state = &outcome;
  Instruction *stage = segment->stages.items[number];
  write_blank_line(out);
  LINE(
      &emitter,
      "%sstatic int %s(const hs_view *views, const hs_scalar *scalars, int32_t begin, int32_t end, "
      "hs_lookahead ahead) {",
      effort_for(module->arena, stage), stage_name(module->arena, segment, number));
  LINE(&emitter, "int site = 0;");
  FOR_EACH(usage, emitter.usages.all) {
    const char *name = kernel_array_base(&emitter, usage->array, true);
    int array = segment_array_number(segment, usage->array);
    if (needs_scratch(&emitter, usage)) {
      LINE(&emitter, "hs_scratch %s_scratch = {0};", name);
      LINE(&emitter, "uchar *%s = 0;", name);
    } else if (array >= 0) {
      LINE(&emitter, "uchar *const %s = views[%d].data; // %s", name, array,
           quote(module->arena, usage->array->name));
      if (segment->arrays.items[array].role == ROLE_INTERNAL)
        LINE(&emitter, "const int row_mask%d = views[%d].row_mask;", array, array);
    }
  }
  LINE(&emitter, "hs_scratch tiles = {0};");
  take_scalars(&emitter, stage);
  begin_tallies(&emitter);
  mark_source(&emitter, stage);
  if (!try_vectors(&emitter, as_written(stage), "begin", "end")) {
    give_name(&emitter, stage->result, FORM_SCALAR, "y");
    LINE(&emitter, "for (int y = begin; y < end; y++) {");
    emit_block(&emitter, &stage->body);
    fill_aprons(&emitter, number);
    LINE(&emitter, "}");
  }
  end_tallies(&emitter);
  LINE(&emitter, "done:");
  LINE(&emitter, "hs_release(&tiles);");
  FOR_EACH(usage, emitter.usages.all) {
    if (needs_scratch(&emitter, usage))
      LINE(&emitter, "hs_release(&%s_scratch);", kernel_array_base(&emitter, usage->array, true));
  }
  LINE(&emitter, "return site;");
  LINE(&emitter, "}");
  return outcome;
}

static Emitter begin_spans(Module *module, Writer *out, const Segment *segment, int number,
                           const char *rows) {
  Emitter emitter = stage_emitter(module, out, CPU_KERNEL, segment, number);
  Instruction *stage = segment->stages.items[number];
  take_scalars(&emitter, stage);
  give_name(&emitter, stage->result, FORM_SPAN, rows);
  return emitter;
}

static void touch_rows(Emitter *emitter, const Usage *usage) {
  int array = segment_array_number(emitter->segment, usage->array);
  int depth = emitter->stage->result->depth;
  ValueTable seen = {.arena = emitter->arena};
  for (int i = 0; array >= 0 && i < usage->mentions.count; i++) {
    const Access *access = usage->mentions.items[i].instruction->access;
    Value *row = access->indices[0];
    if (table_get(&seen, row))
      continue;
    table_set(&seen, row, row);
    bool wraps = row->kind == VALUE_EDGE && row->edge == EDGE_WRAPPED && row->depth >= depth &&
                 row->operands[1] == access->sizes[0];
    const char *span = span_of(emitter, wraps ? row->operands[0] : row, depth);
    LINE(emitter, "hs_touch%s(&footprints[%d], %s, %s);", wraps ? "_wrapped" : "", array, span,
         scalar_of(emitter, access->sizes[0]));
  }
}

static void write_touch(Module *module, Writer *out, const Segment *segment, int number) {
  Emitter emitter = begin_spans(module, out, segment, number, "hs_span_of(begin, end - 1)");
  bool slides = is_sliding(&emitter);
  int scope = begin_scope(&emitter);
  FOR_EACH(usage, emitter.usages.all) {
    if (!slides || usage->counts[DO_STORE])
      touch_rows(&emitter, usage);
  }
  end_scope(&emitter, scope);
  // A sliding sum also takes away what the row above began with.
  give_name(&emitter, emitter.stage->result, FORM_SPAN, "hs_span_of(begin - (begin > 0), end - 1)");
  FOR_EACH(usage, emitter.usages.all) {
    if (slides && !usage->counts[DO_STORE])
      touch_rows(&emitter, usage);
  }
}

static const char *operations_in(Emitter *emitter, const Block *block, int depth, int stage_depth) {
  const char *sum = text(emitter, "%d.0", 1 + own_cost(emitter->arena, block, depth));
  FOR_EACH(instruction, *block) {
    if (instruction->kind == DO_IF) {
      sum = text(emitter, "%s + %s + %s", sum,
                 operations_in(emitter, &instruction->body, depth, stage_depth),
                 operations_in(emitter, &instruction->otherwise, depth, stage_depth));
    } else if (instruction->kind == DO_LOOP || instruction->kind == DO_FORALL) {
      Value *count = instruction->value;
      const char *times =
          count && is_predictable(emitter->arena, count, stage_depth)
              ? text(emitter, "hs_most(%s.high, 0)", span_of(emitter, count, stage_depth))
              : text(emitter, "%.0f", assumed_trips(instruction));
      sum =
          text(emitter, "%s + %s * (%s)", sum, times,
               operations_in(emitter, &instruction->body, instruction->result->depth, stage_depth));
    }
  }
  return sum;
}

static void write_measure(Module *module, Writer *out, const Segment *segment, int number) {
  Instruction *stage = segment->stages.items[number];
  Emitter emitter = begin_spans(module, out, segment, number, "middle");
  int depth = stage->result->depth;
  const char *rows = scalar_of(&emitter, stage->value);
  LINE(&emitter, "const hs_span middle = hs_span_of(%s / 2, %s / 2);", rows, rows);
  const Instruction *columns = column_forall(segment, stage);
  const char *width = columns ? scalar_of(&emitter, columns->value) : "1";
  const char *cost = operations_in(&emitter, &stage->body, depth, depth);
  LINE(&emitter, "return (hs_stage_size){%s, %s};", width, cost);
}

// A function that tells the runtime about a stage.
typedef struct Description {
  const char *suffix, *result, *parameters;
  void (*write)(Module *module, Writer *out, const Segment *segment, int number);
} Description;

static const Description touch = {
    "touch", "void",
    "const hs_scalar *scalars, int32_t begin, int32_t end, hs_footprint *footprints", write_touch};
static const Description measure = {"measure", "hs_stage_size", "const hs_scalar *scalars",
                                    write_measure};

// Returns its name. These are most of a sketch, so there stages share those that come out alike.
static const char *describe(Module *module, Writer *out, const Segment *segment, int number,
                            const Description *what, bool is_whole) {
  Writer body = {.arena = module->arena, .indent = 1};
  what->write(module, &body, segment, number);
  void *own = NULL;
  void **name = is_whole ? &own : text_slot(&module->descriptions, body.text, (int64_t)body.length);
  if (*name)
    return *name;
  *name = arena_format(module->arena, "%s_%s", stage_name(module->arena, segment, number),
                       what->suffix);
  write_blank_line(out);
  write_line(out, "static %s %s(%s) {", what->result, (const char *)*name, what->parameters);
  write_text(out, writer_text(&body));
  write_line(out, "}");
  return *name;
}

const char *mix_text(Arena *arena, hs_mix mix) {
  const char *shares = "";
  for (int kind = 0; kind < HS_MIX_KINDS; kind++)
    shares = with_item(arena, shares, arena_format(arena, "%.3g", mix.shares[kind]));
  return arena_format(arena, "{{%s}}", shares);
}

// Returns the stage's entry in the segment's table.
static const char *emit_stage(Module *module, Writer *out, Segment *segment, int number,
                              bool is_whole) {
  Arena *arena = module->arena;
  Instruction *stage = segment->stages.items[number];
  const Instruction *columns = column_forall(segment, stage);
  if (is_whole) {
    Outcome outcome = emit_run(module, out, segment, number);
    segment->shapes[number] = outcome.widest;
    segment->mixes[number] =
        mix_text(arena, find_mix(module, stage, columns ? columns : stage, &outcome.efforts));
  }
  VectorShape shape = segment->shapes[number];
  if (number == segment->stages.count - 1)
    write_line(out, "enum { segment%d_grain = %d };", segment->id, shape.grain);
  const char *touching = describe(module, out, segment, number, &touch, is_whole);
  const char *measuring = describe(module, out, segment, number, &measure, is_whole);
  Usages usages = outer_usages(arena, stage);
  const char *arrays = "";
  FOR_EACH(use, segment->arrays) {
    if (usage_of(&usages, use.shape->array))
      arrays = with_item(arena, arrays, arena_format(arena, "%d", use_at));
  }
  const char *name = stage_name(arena, segment, number);
  const char *kernel = is_whole ? emit_kernel_entry(module, out, segment, number)
                                : emit_kernel_shape(module, segment, number);
  return arena_format(arena,
                      "{%s, %s, %s, .lanes = %d, .fetches = %d, .grain = %d, %s, "
                      ".dimensions = %d, .array_count = %d, .arrays = (const int[]){%s}, "
                      ".mix = %s},",
                      is_whole ? name : "NULL", touching, measuring, shape.lanes, shape.fetches,
                      shape.grain, kernel, columns ? 2 : 1, usages.all.count,
                      arrays[0] ? arrays : "0", segment->mixes[number]);
}

const char *grain_of(Module *module, const Routine *routine) {
  for (int i = 0; routine && i < routine->body.count; i++)
    if (routine->body.items[i]->kind == DO_LAUNCH)
      return arena_format(module->arena, "segment%d_grain", routine->body.items[i]->segment->id);
  return "0";
}

static void emit_array_use(Writer *out, SegmentArray use) {
  static const char *const roles[] = {[ROLE_READ] = "HS_READ",
                                      [ROLE_WRITE] = "HS_WRITE",
                                      [ROLE_UPDATE] = "HS_UPDATE",
                                      [ROLE_REDUCE] = "HS_REDUCE",
                                      [ROLE_INTERNAL] = "HS_INTERNAL"};
  static const char *const reductions[OP_COUNT] = {
      [OP_ADD] = "HS_SUM", [OP_MULTIPLY] = "HS_PRODUCT", [OP_AND] = "HS_AND", [OP_OR] = "HS_OR",
      [OP_XOR] = "HS_XOR", [OP_MIN] = "HS_MIN",          [OP_MAX] = "HS_MAX"};
  const Array *array = use.shape->array;
  const char *more = "";
  if (use.role == ROLE_INTERNAL)
    more = arena_format(out->arena, ", .producer = %d, .is_padded = %d, .margin = %d", use.producer,
                        use.is_ring, apron_bytes(use));
  if (use.role == ROLE_REDUCE)
    more = arena_format(out->arena, ", .reduction = %s, .scalar = %s", reductions[use.op],
                        runtime_scalar(array->scalar));
  write_line(out, "{%s, %s%s},", quote(out->arena, array->name), roles[use.role], more);
}

void emit_segment(Module *module, Writer *out, Segment *segment, Extent extent) {
  if (!segment->shapes) {
    segment->shapes = NEW_ARRAY(module->arena, VectorShape, segment->stages.count);
    segment->mixes = NEW_ARRAY(module->arena, const char *, segment->stages.count);
  }
  const char *name = quote(module->arena, segment->name);
  write_blank_line(out);
  write_line(out, "// ---- %s ----", name);
  LIST(const char *) stages = {0};
  for (int number = 0; number < segment->stages.count; number++)
    APPEND(module->arena, stages,
           emit_stage(module, out, segment, number, extent == WHOLE_PROGRAM));
  write_blank_line(out);
  write_line(out, "static const hs_segment segment%d = {", segment->id);
  write_line(out, ".name = %s, .id = %d, .stage_count = %d, .array_count = %d, .scalar_count = %d,",
             name, segment->id, segment->stages.count, segment->arrays.count,
             segment->scalars.count);
  write_line(out, ".needs = %u, .may_fault = %d,", segment_needs(module, segment),
             contains_kind(&segment->stages, DO_CHECK));
  if (segment->placer && segment->placer->device == DEVICE_GPU)
    write_line(out, ".siting = %s,",
               segment->placer->is_pinned ? "HS_DEMANDS_DEVICE" : "HS_PREFERS_DEVICE");
  write_line(out, ".stages = (const hs_stage[]){");
  FOR_EACH(stage, stages)
    write_line(out, "%s", stage);
  write_line(out, "},");
  write_line(out, ".arrays = (const hs_array_use[]){");
  FOR_EACH(use, segment->arrays)
    emit_array_use(out, use);
  write_line(out, "},");
  write_line(out, "};");
}
