// What sets a filter apart from those that are a function of their window and their fields.
#include "codegen/lower/lowering.h"

enum { ASSUMED_ITERATIONS = 8, MAX_WEIGHT = 1 << 20 };

typedef struct Survey {
  Arena *arena;
  LIST(const Function *) seen;
  unsigned traits;
  int size;
  double weight, repeats; // the code at hand is taken to run `repeats` times
} Survey;

struct StreamTraits {
  const Stream *stream;
  unsigned traits;
  int size, weight;
};

static void survey_function(Survey *survey, const Function *function);

static void survey_expression(Survey *survey, const Expr *expr) {
  if (!expr)
    return;
  if (expr->kind != EXPR_NUMBER && expr->kind != EXPR_VARIABLE && expr->kind != EXPR_TARGET) {
    survey->size++;
    survey->weight += survey->repeats;
  }
  FOR_EACH(operand, expr->operands)
    survey_expression(survey, operand);
  if (expr->kind == EXPR_CALL)
    survey_function(survey, expr->call.function);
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
    survey->traits |= TRAIT_LOOPS;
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

static void survey_function(Survey *survey, const Function *function) {
  if (!function)
    return;
  FOR_EACH(seen, survey->seen) {
    if (seen == function)
      return;
  }
  APPEND(survey->arena, survey->seen, function);
  survey->traits |= function->is_recursive ? TRAIT_RECURSES : 0;
  survey->traits |= function->is_native ? TRAIT_NATIVE : 0;
  survey_statement(survey, function->body);
}

unsigned function_traits(Lowering *lowering, const Function *function) {
  Survey survey = {.arena = lowering->arena};
  survey_function(&survey, function);
  return survey.traits;
}

static const StreamTraits *survey_stream(Lowering *lowering, const Stream *stream) {
  FOR_EACH(known, lowering->traits) {
    if (known->stream == stream)
      return known;
  }
  Survey survey = {.arena = lowering->arena, .repeats = 1};
  survey_function(&survey, stream->work.function);
  int weight = survey.weight < MAX_WEIGHT ? (int)survey.weight : MAX_WEIGHT;
  survey_function(&survey, stream->prework.function);
  survey_function(&survey, stream->finish.function);
  FOR_EACH(handler, stream->handlers)
    survey_function(&survey, handler);
  StreamTraits traits = {stream, survey.traits, survey.size, weight};
  APPEND(lowering->arena, lowering->traits, arena_copy(lowering->arena, &traits, sizeof traits));
  return lowering->traits.items[lowering->traits.count - 1];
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
         !(stream_traits(lowering, stream) & (TRAIT_SENDS | TRAIT_NATIVE | TRAIT_RECURSES));
}
