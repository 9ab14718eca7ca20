// What sets a filter apart from those that are a function of their window and their fields.
#include "codegen/lower/lowering.h"

enum { ASSUMED_ITERATIONS = 8, MAX_MEASURE = 1 << 20 };

// Inlining can make a filter's code grow as a power of its depth of calls. Past these sizes its
// larger helpers stay functions, which costs a filter with no state its lanes.
enum { MAX_SERIAL_SIZE = 6000, MAX_STATELESS_SIZE = 30000, MIN_OUTLINED_SIZE = 100 };

// Operations, with all calls inlined: those in the code, and those that it does when it runs.
typedef struct Measure {
  double size, weight;
} Measure;

typedef struct Surveyed {
  const Function *function;
  Measure measure;
} Surveyed;

typedef struct Survey {
  Arena *arena;
  LIST(Surveyed) seen;
  unsigned traits;
  Measure measure; // of the function at hand, so far
  double repeats;  // how often the code at hand is taken to run in one call
  bool has_large_helper;
} Survey;

struct StreamTraits {
  unsigned traits;
  int size, weight;
};

static void survey_function(Survey *survey, const Function *function);

static void survey_expression(Survey *survey, const Expr *expr) {
  if (!expr)
    return;
  if (expr->kind != EXPR_NUMBER && expr->kind != EXPR_VARIABLE && expr->kind != EXPR_TARGET) {
    survey->measure.size++;
    survey->measure.weight += survey->repeats;
  }
  FOR_EACH(operand, expr->operands)
    survey_expression(survey, operand);
  if (expr->kind == EXPR_CALL) {
    double before = survey->measure.size;
    survey_function(survey, expr->call.function);
    survey->has_large_helper |= survey->measure.size - before >= MIN_OUTLINED_SIZE;
  }
  if (expr->kind == EXPR_PEEK || expr->kind == EXPR_POP || expr->kind == EXPR_REMAINING)
    survey->traits |= TRAIT_READS;
}

static void survey_list(Survey *survey, const ExprList *list) {
  FOR_EACH(expr, *list)
    survey_expression(survey, expr);
}

static void survey_statement(Survey *survey, const Stmt *statement) {
  if (!statement)
    return;
  switch (statement->kind) {
  case STMT_BLOCK:
    FOR_EACH(inner, statement->block)
      survey_statement(survey, inner);
    break;
  case STMT_DECLARE:
    survey_expression(survey, statement->declare.value);
    for (const Type *row = statement->declare.variable->type; row->kind == TYPE_ARRAY;
         row = row->array.element)
      survey_expression(survey, row->array.size);
    break;
  case STMT_ASSIGN:
  case STMT_REDUCE:
    survey_expression(survey, statement->assign.target);
    survey_expression(survey, statement->assign.value);
    break;
  case STMT_PUSH:
  case STMT_EVALUATE:
  case STMT_RETURN:
    survey->traits |= statement->kind == STMT_PUSH ? TRAIT_PUSHES : 0;
    survey_expression(survey, statement->value);
    break;
  case STMT_IF:
    survey_expression(survey, statement->branch.condition);
    survey_statement(survey, statement->branch.then);
    survey_statement(survey, statement->branch.otherwise);
    break;
  case STMT_LOOP:
    survey_statement(survey, statement->loop.start);
    survey->repeats *= ASSUMED_ITERATIONS;
    survey_expression(survey, statement->loop.condition);
    survey_statement(survey, statement->loop.body);
    survey_statement(survey, statement->loop.step);
    survey->repeats /= ASSUMED_ITERATIONS;
    break;
  case STMT_FORALL:
    survey_list(survey, &statement->forall.extents);
    survey_statement(survey, statement->forall.body);
    survey->traits |= TRAIT_FORALL;
    break;
  case STMT_PRINT:
    survey_expression(survey, statement->print.value);
    survey->traits |= TRAIT_PRINTS;
    break;
  case STMT_ASSERT:
    survey_expression(survey, statement->assertion.condition);
    break;
  case STMT_SEND:
    survey_list(survey, &statement->message.arguments);
    survey->traits |= TRAIT_SENDS;
    break;
  default: // jumps, and what only a composite holds
    break;
  }
}

static Measure measure_function(Survey *survey, const Function *function) {
  FOR_EACH(seen, survey->seen) {
    if (seen.function == function)
      return seen.measure;
  }
  int position = survey->seen.count;
  APPEND(survey->arena, survey->seen, (Surveyed){.function = function});
  survey->traits |= function->is_recursive ? TRAIT_CALLS : 0;
  survey->traits |= function->is_native ? TRAIT_NATIVE : 0;
  Survey caller = *survey;
  survey->measure = (Measure){0};
  survey->repeats = 1;
  survey_statement(survey, function->body);
  survey->seen.items[position].measure = survey->measure;
  survey->measure = caller.measure;
  survey->repeats = caller.repeats;
  return survey->seen.items[position].measure;
}

static void survey_function(Survey *survey, const Function *function) {
  Measure measure = function ? measure_function(survey, function) : (Measure){0};
  survey->measure.size += measure.size;
  survey->measure.weight += measure.weight * survey->repeats;
}

static int bounded(double measure) {
  return measure < MAX_MEASURE ? (int)measure : MAX_MEASURE;
}

bool is_large(Lowering *lowering, const Function *function) {
  Survey survey = {.arena = lowering->arena};
  return measure_function(&survey, function).size >= MIN_OUTLINED_SIZE;
}

static bool is_serial(const Stream *stream, unsigned traits) {
  FOR_EACH(field, stream->fields) {
    if (field->is_mutated)
      return true;
  }
  return has_dynamic_rates(stream) || traits & TRAIT_PRINTS;
}

unsigned function_traits(Lowering *lowering, const Function *function) {
  Survey survey = {.arena = lowering->arena};
  survey_function(&survey, function);
  return survey.traits;
}

static const StreamTraits *survey_stream(Lowering *lowering, const Stream *stream) {
  StreamTraits *traits = lookup_address(&lowering->traits, stream);
  if (traits)
    return traits;
  Survey survey = {.arena = lowering->arena, .repeats = 1};
  survey_function(&survey, stream->work.function);
  int weight = bounded(survey.measure.weight);
  survey_function(&survey, stream->prework.function);
  survey_function(&survey, stream->finish.function);
  FOR_EACH(handler, stream->handlers)
    survey_function(&survey, handler);
  int size = bounded(survey.measure.size);
  if (survey.has_large_helper && !(survey.traits & TRAIT_FORALL) &&
      size > (is_serial(stream, survey.traits) ? MAX_SERIAL_SIZE : MAX_STATELESS_SIZE))
    survey.traits |= TRAIT_HUGE | TRAIT_CALLS;
  traits = NEW(lowering->arena, StreamTraits);
  *traits = (StreamTraits){survey.traits, size, weight};
  lookup_set_address(lowering->arena, &lowering->traits, stream, traits);
  return traits;
}

unsigned stream_traits(Lowering *lowering, const Stream *stream) {
  return survey_stream(lowering, stream)->traits;
}

int stream_size(Lowering *lowering, const Stream *stream) {
  return survey_stream(lowering, stream)->size;
}

int stream_weight(Lowering *lowering, const Stream *stream) {
  return survey_stream(lowering, stream)->weight;
}

bool changes_fields(Lowering *lowering, const Function *function) {
  FOR_EACH(use, uses_of_statement(lowering->uses, function->body)->variables) {
    if (use.variable->storage == STORAGE_FIELD && use.kinds & (USE_WRITE | USE_REPLACE))
      return true;
  }
  return false;
}

bool has_dynamic_rates(const Stream *stream) {
  return input_is_dynamic(&stream->work) || stream->work.push_is_dynamic ||
         input_is_dynamic(&stream->prework) || stream->prework.push_is_dynamic;
}

bool is_ordinary(Lowering *lowering, const Actor *actor) {
  if (actor->node->stream->kind == STREAM_FEEDBACKLOOP ||
      lowering->circuits[actor - lowering->module->graph->actors.items])
    return false;
  if (actor->kind != ACTOR_FILTER)
    return true;
  const Stream *stream = actor->node->stream;
  return stream->file == FILE_NONE && !has_dynamic_rates(stream) && !stream->finish.function &&
         !stream->handlers.count &&
         !(stream_traits(lowering, stream) & (TRAIT_SENDS | TRAIT_NATIVE | TRAIT_CALLS));
}
