// Flattens and schedules trees of streams that are made by hand.
#include "lang/check/types.h"
#include "lang/graph/flatten.h"
#include "lang/graph/meter.h"
#include "lang/graph/schedule.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

typedef struct Fixture {
  Arena *arena;
  Graph graph;
  char *messages;
} Fixture;

static int set_up(void **state) {
  Arena *arena = arena_create();
  Fixture *fixture = NEW(arena, Fixture);
  fixture->arena = arena;
  *state = fixture;
  return 0;
}

static int tear_down(void **state) {
  Fixture *fixture = *state;
  free(fixture->messages);
  arena_destroy(fixture->arena);
  return 0;
}

static Node *make_node(Fixture *fixture, StreamKind kind, bool has_prework) {
  Stream *stream = NEW(fixture->arena, Stream);
  *stream = (Stream){.kind = kind, .name = kind == STREAM_FILTER ? "Filter" : "Composite"};
  stream->prework.function = has_prework ? NEW(fixture->arena, Function) : NULL;
  Node *node = NEW(fixture->arena, Node);
  node->stream = stream;
  node->input = node->output = type_number(SCALAR_INT, 1);
  return node;
}

static Node *filter(Fixture *fixture, int peek, int pop, int push) {
  Node *node = make_node(fixture, STREAM_FILTER, false);
  node->work = (Rates){peek, pop, push};
  node->input = pop ? node->input : type_void();
  node->output = push ? node->output : type_void();
  return node;
}

static Node *with_prework(Fixture *fixture, Rates prework) {
  Node *node = make_node(fixture, STREAM_FILTER, true);
  node->work = (Rates){1, 1, 1};
  node->prework = prework;
  return node;
}

// `children` ends with NULL.
static Node *pipeline(Fixture *fixture, Node **children) {
  Node *node = make_node(fixture, STREAM_PIPELINE, false);
  node->input = children[0]->input;
  for (; *children; children++) {
    APPEND(fixture->arena, node->children, *children);
    node->output = (*children)->output;
  }
  return node;
}

static void add_branch(Fixture *fixture, Node *splitjoin, int split, Node *child, int join) {
  APPEND(fixture->arena, splitjoin->split, split);
  APPEND(fixture->arena, splitjoin->children, child);
  APPEND(fixture->arena, splitjoin->join, join);
}

static bool schedule(Fixture *fixture, const Node *top) {
  size_t length;
  FILE *stream = open_memstream(&fixture->messages, &length);
  fixture->graph = (Graph){.top = top};
  graph_flatten(fixture->arena, &fixture->graph);
  bool solved =
      graph_schedule(fixture->arena, diagnostics_create(fixture->arena, stream), &fixture->graph);
  fclose(stream);
  return solved;
}

// `expected` has "initial+steady" for each actor.
static void assert_firings(Fixture *fixture, const Node *top, const char *expected) {
  assert_true(schedule(fixture, top));
  const char *found = "";
  FOR_EACH(actor, fixture->graph.actors)
    found = arena_format(fixture->arena, "%s%s%lld+%lld", found, *found ? " " : "",
                         (long long)actor.initial_firings, (long long)actor.steady_firings);
  assert_string_equal(found, expected);
}

static void a_rate_converter_has_the_textbook_steady_state(void **state) {
  Fixture *fixture = *state;
  // From 44.1 kHz to 48 kHz: 147 samples in for 160 out.
  Node *stages[] = {filter(fixture, 1, 1, 2), filter(fixture, 3, 3, 2), filter(fixture, 7, 7, 8),
                    filter(fixture, 7, 7, 5), filter(fixture, 1, 1, 1), NULL};
  assert_firings(fixture, pipeline(fixture, stages), "0+147 0+98 0+28 0+32 0+160");
  assert_int_equal(fixture->graph.channels.items[0].producer, OUTSIDE);
  assert_int_equal(fixture->graph.channels.items[5].consumer, OUTSIDE);
}

static void initial_firings_fill_peek_windows(void **state) {
  Fixture *fixture = *state;
  // The sink waits for 7 items: 4 firings, which need 4 + 4 items, which are 3 firings.
  Node *stages[] = {filter(fixture, 0, 0, 3), filter(fixture, 5, 1, 2), filter(fixture, 8, 1, 0),
                    NULL};
  assert_firings(fixture, pipeline(fixture, stages), "3+1 4+3 0+6");
}

static void preworks_fire_initially(void **state) {
  Fixture *fixture = *state;
  Node *stages[] = {filter(fixture, 0, 0, 1), with_prework(fixture, (Rates){6, 2, 0}),
                    with_prework(fixture, (Rates){0, 0, 3}), filter(fixture, 5, 1, 0), NULL};
  assert_firings(fixture, pipeline(fixture, stages), "6+1 2+1 2+1 0+1");
}

static void splitters_and_joiners_count_whole_rounds(void **state) {
  Fixture *fixture = *state;
  Node *splitjoin = make_node(fixture, STREAM_SPLITJOIN, false);
  add_branch(fixture, splitjoin, 2, filter(fixture, 4, 1, 1), 4);
  add_branch(fixture, splitjoin, 0, filter(fixture, 0, 0, 3), 1);
  add_branch(fixture, splitjoin, 0, filter(fixture, 1, 1, 1), 0);
  add_branch(fixture, splitjoin, 3, filter(fixture, 2, 2, 1), 3);
  assert_firings(fixture, splitjoin, "2+6 0+12 0+1 0+9 0+3");
  assert_int_equal(fixture->graph.actors.items[0].outputs.items[2].channel, NO_CHANNEL);
}

static void unbalanced_branches_are_named(void **state) {
  Fixture *fixture = *state;
  Node *splitjoin = make_node(fixture, STREAM_SPLITJOIN, false);
  splitjoin->is_duplicate = true;
  add_branch(fixture, splitjoin, 1, filter(fixture, 1, 1, 1), 1);
  add_branch(fixture, splitjoin, 1, filter(fixture, 3, 3, 2), 1);
  assert_false(schedule(fixture, splitjoin));
  assert_non_null(strstr(fixture->messages, "unbalanced rates in 'Composite'"));
  assert_non_null(strstr(fixture->messages, "3:2"));
}

static void an_overflow_is_an_error(void **state) {
  Fixture *fixture = *state;
  Node *stages[6] = {0};
  for (int index = 0; index < 5; index++)
    stages[index] = filter(fixture, 1, 1, 1000003);
  assert_false(schedule(fixture, pipeline(fixture, stages)));
  assert_non_null(strstr(fixture->messages, "too large"));
}

static void meters_count_a_partial_round(void **state) {
  (void)state;
  // The second branch of roundrobin(2, 3, 1).
  const Meter branch = {.rate = 3, .round = 6, .offset = 2};
  const int64_t items[] = {0, 0, 0, 1, 2, 3, 3, 3, 3, 4};
  for (int steps = 0; steps < 10; steps++)
    assert_int_equal(meter_items(&branch, steps), items[steps]);
  assert_int_equal(meter_steps(&branch, 4, 0), 9);
  assert_int_equal(meter_steps(&branch, 3, 7), 7);
  assert_int_equal(meter_steps(&branch, 3000000000, 0), 5999999999);
  assert_int_equal(meter_steps(&(Meter){0}, 1, 0), ENDLESS);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_rate_converter_has_the_textbook_steady_state),
      TEST(initial_firings_fill_peek_windows),
      TEST(preworks_fire_initially),
      TEST(splitters_and_joiners_count_whole_rounds),
      TEST(unbalanced_branches_are_named),
      TEST(an_overflow_is_an_error),
      TEST(meters_count_a_partial_round),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
