#include "lang/graph/wiring.h"

#include "lang/check/types.h"

#include <limits.h>
#include <string.h>

Location node_location(const Node *node) {
  return node->added_by ? node->added_by->location : node->stream->location;
}

// The checker names an anonymous stream after its kind.
static bool is_anonymous(const Node *node) {
  static const char *const kinds[] = {"filter", "pipeline", "splitjoin", "feedbackloop"};
  return strcmp(node->stream->name, kinds[node->stream->kind]) == 0;
}

const char *node_name(Arena *arena, const Node *node) {
  if (is_anonymous(node))
    return arena_format(arena, "the anonymous %s", node->stream->name);
  return arena_format(arena, "'%s'", node->stream->name);
}

static bool is_void(const Type *type) {
  return type->kind == TYPE_VOID;
}

bool is_same_item(const Type *left, const Type *right) {
  if (!type_equal(left, right))
    return false;
  for (; left->kind == TYPE_ARRAY; left = left->array.element, right = right->array.element) {
    const Expr *one = left->array.size;
    const Expr *other = right->array.size;
    if (one && other ? one->number.integer != other->number.integer : one != other)
      return false;
  }
  return true;
}

static bool work_moves_items(const Work *work, Rates rates, bool is_input) {
  return is_input ? rates.peek > 0 || input_is_dynamic(work)
                  : rates.push > 0 || work->push_is_dynamic;
}

// Whether any firing could take an item from the node's input, or give one to its output.
static bool node_moves_items(const Node *node, bool is_input) {
  const Stream *stream = node->stream;
  if (is_void(is_input ? node->input : node->output))
    return false;
  if (stream->kind == STREAM_PIPELINE)
    return node_moves_items(node->children.items[is_input ? 0 : node->children.count - 1],
                            is_input);
  return stream->kind != STREAM_FILTER || work_moves_items(&stream->work, node->work, is_input) ||
         work_moves_items(&stream->prework, node->prework, is_input) ||
         work_moves_items(&stream->finish, node->finish, is_input);
}

// One side of a node, so that each rule is written once for inputs and outputs.
typedef struct Side {
  Arena *arena;
  Diagnostics *diagnostics;
  bool is_input;
} Side;

static const Type *side_type(Side side, const Node *node) {
  return side.is_input ? node->input : node->output;
}

// For messages: `'Name' takes int`.
static const char *describe(Side side, const Node *node) {
  return arena_format(side.arena, "%s %s %s", node_name(side.arena, node),
                      side.is_input ? "takes" : "gives",
                      type_name(side.arena, side_type(side, node)));
}

static bool is_streamit_node(const Node *node) {
  const Source *source = node->stream->location.source;
  return source && source->is_streamit;
}

// StreamIt does not hold an anonymous composite to its declared type, nor any to void or not void.
static bool may_retype(Side side, const Node *node, const Type *type) {
  return is_streamit_node(node) &&
         (is_void(type) || is_void(side_type(side, node)) || is_anonymous(node));
}

// In StreamIt, a side that moves no items passes for a void one.
static bool passes_for(Side side, const Node *parent, const Node *child, const Type *type) {
  return is_same_item(side_type(side, child), type) ||
         (is_void(type) && is_streamit_node(parent) && !node_moves_items(child, side.is_input));
}

// The composite's side is that of `child`.
static void adopt_type(Side side, Node *node, const Node *child) {
  const Type *declared = side_type(side, node);
  const Type *found = side_type(side, child);
  if (declared && passes_for(side, node, child, declared))
    return;
  if (!declared || may_retype(side, node, found))
    *(side.is_input ? &node->input : &node->output) = found;
  else
    report_error(side.diagnostics, node_location(child), "%s, but %s", describe(side, child),
                 describe(side, node));
}

void wire_pipeline(Arena *arena, Diagnostics *diagnostics, Node *node) {
  Side input = {arena, diagnostics, true};
  Side output = {arena, diagnostics, false};
  Node **children = node->children.items;
  adopt_type(input, node, children[0]);
  for (int index = 1; index < node->children.count; index++)
    if (!passes_for(output, node, children[index - 1], children[index]->input) &&
        !passes_for(input, node, children[index], children[index - 1]->output))
      report_error(diagnostics, node_location(children[index]), "%s, but %s before it",
                   describe(input, children[index]), describe(output, children[index - 1]));
  adopt_type(output, node, children[node->children.count - 1]);
}

// Gives a weight for each branch. One that is not written for each branch skips the void ones,
// as any does in StreamIt.
static Weights spread_weights(Side side, const Node *node, const Fan *fan) {
  Location location = fan->statement->location;
  int count = fan->weights.count;
  bool is_each = count > 1 && count == node->children.count;
  if (count > 1 && !is_each)
    report_error(side.diagnostics, location, "there are %d weights for %d branch%s", count,
                 node->children.count, node->children.count == 1 ? "" : "es");
  Weights weights = {0};
  int64_t total = 0;
  FOR_EACH(child, node->children) {
    int weight = is_each      ? fan->weights.items[weights.count]
                 : count == 1 ? fan->weights.items[0]
                              : 1;
    if (weight < 0) {
      report_error(side.diagnostics, location, "a weight cannot be negative, but this is %d",
                   weight);
      weight = 1;
    } else if (weight > 0 && is_each && is_void(side_type(side, child)) &&
               !is_streamit_node(node)) {
      report_error(side.diagnostics, location, "branch %d has the weight %d, but %s",
                   weights.count + 1, weight, describe(side, child));
      report_hint(side.diagnostics, "give that branch the weight 0");
    }
    APPEND(side.arena, weights, is_void(side_type(side, child)) ? 0 : weight);
    total += weights.items[weights.count - 1];
  }
  if (total > INT_MAX)
    report_error(side.diagnostics, location, "the weights add up to more than %d", INT_MAX);
  return weights;
}

// All branches that carry items on this side must agree with each other and with the splitjoin.
static void match_branches(Side side, Node *node, const Fan *fan, Weights weights) {
  const Node *first = NULL;
  for (int index = 0; index < weights.count; index++) {
    const Node *child = node->children.items[index];
    if (weights.items[index] == 0)
      continue;
    if (!first && side_type(side, node) && may_retype(side, node, side_type(side, child)))
      *(side.is_input ? &node->input : &node->output) = NULL;
    if (!first)
      adopt_type(side, node, first = child);
    else if (!is_same_item(side_type(side, first), side_type(side, child)))
      report_error(side.diagnostics, node_location(child), "%s, but %s in an earlier branch",
                   describe(side, child), describe(side, first));
  }
  if (first)
    return;
  if (side_type(side, node) && !is_void(side_type(side, node)) &&
      !may_retype(side, node, type_void()))
    report_error(side.diagnostics, fan->statement->location, "%s, but none of its branches %s any",
                 describe(side, node), side.is_input ? "takes" : "gives");
  else
    *(side.is_input ? &node->input : &node->output) = type_void();
}

// A branch may be switched off altogether, but not on one side only, unless it has no use for it.
static void check_zero_weights(Side side, const Node *node, const Fan *fan, Weights weights,
                               Weights opposite) {
  for (int index = 0; index < weights.count; index++) {
    const Node *child = node->children.items[index];
    if (weights.items[index] == 0 && opposite.items[index] > 0 &&
        node_moves_items(child, side.is_input))
      report_error(side.diagnostics, fan->statement->location, "branch %d has the weight 0, but %s",
                   index + 1, describe(side, child));
  }
}

void wire_splitjoin(Arena *arena, Diagnostics *diagnostics, Node *node, const Fan *split,
                    const Fan *join) {
  Side input = {arena, diagnostics, true};
  Side output = {arena, diagnostics, false};
  node->is_duplicate = split->statement->fan.is_duplicate;
  node->split = spread_weights(input, node, split);
  node->join = spread_weights(output, node, join);
  check_zero_weights(input, node, split, node->split, node->join);
  check_zero_weights(output, node, join, node->join, node->split);
  match_branches(input, node, split, node->split);
  match_branches(output, node, join, node->join);
  for (int index = 0; node->is_duplicate && index < node->split.count; index++)
    node->split.items[index] = 1;
}

// Gives the outside's weight and the back edge's, and settles the type of that side of the loop.
static Weights wire_outside(Side side, Node *node, const Fan *fan) {
  Location location = fan->statement->location;
  int count = fan->weights.count;
  int outside = count ? fan->weights.items[0] : 1;
  int back = count ? fan->weights.items[count - 1] : 1;
  bool is_closed = side_type(side, node) && is_void(side_type(side, node));
  if (count > 2) {
    report_error(
        side.diagnostics, location,
        "there are %d weights, but a feedback loop has two: the outside's and the back edge's",
        count);
  } else if (outside < 0 || back < 0) {
    report_error(side.diagnostics, location, "a weight cannot be negative, but this is %d",
                 outside < 0 ? outside : back);
  } else if (back == 0) {
    report_error(side.diagnostics, location, "the back edge's weight cannot be 0");
  } else if (outside > INT_MAX - back) {
    report_error(side.diagnostics, location, "the weights add up to more than %d", INT_MAX);
  } else if (outside == 0 || (is_closed && count < 2)) {
    outside = 0;
    if (!is_closed && side_type(side, node) && !may_retype(side, node, type_void()))
      report_error(side.diagnostics, location, "the outside's weight is 0, but %s",
                   describe(side, node));
    else
      *(side.is_input ? &node->input : &node->output) = type_void();
  } else if (is_closed && !may_retype(side, node, side_type(side, node->body))) {
    report_error(side.diagnostics, location, "the outside's weight is %d, but %s", outside,
                 describe(side, node));
    report_hint(side.diagnostics, "make the first weight 0");
  } else {
    adopt_type(side, node, node->body);
  }
  Weights weights = {0};
  APPEND(side.arena, weights, fan->statement->fan.is_duplicate ? 1 : outside);
  APPEND(side.arena, weights, back);
  return weights;
}

static void check_follows(Side input, const Node *before, const Node *after) {
  Side output = {input.arena, input.diagnostics, false};
  if (is_void(after->input))
    report_error(input.diagnostics, node_location(after), "%s, so nothing can go round the loop",
                 describe(input, after));
  else if (!is_same_item(before->output, after->input))
    report_error(input.diagnostics, node_location(after), "%s, but %s before it",
                 describe(input, after), describe(output, before));
}

bool wire_feedback(Arena *arena, Diagnostics *diagnostics, Node *node, const Fan *split,
                   const Fan *join) {
  Side input = {arena, diagnostics, true};
  Side output = {arena, diagnostics, false};
  int errors = diagnostics_error_count(diagnostics);
  check_follows(input, node->body, node->loop);
  check_follows(input, node->loop, node->body);
  node->is_duplicate = split->statement->fan.is_duplicate;
  node->join = wire_outside(input, node, join);
  node->split = wire_outside(output, node, split);
  return diagnostics_error_count(diagnostics) == errors;
}
