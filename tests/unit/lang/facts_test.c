// What the graph builder finds out about a filter for the optimiser: its moves and its counters.
#include "lang/graph/graph.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "tests/unit/lang/transcript.h"

// Builds `type -> type filter Main(int option = 3) { members }`.
static const Node *build(Transcript *transcript, const char *type, const char *members) {
  transcript_file(transcript, "prelude.hs", "");
  transcript_file(transcript, "math.hs", "");
  const char *text = arena_format(transcript->arena,
                                  "struct Pair { boolean flag; short level; }\n"
                                  "%s -> %s filter Main(int option = 3) { %s }",
                                  type, type, members);
  SourcePaths paths = {.library = transcript->folder};
  APPEND(transcript->arena, paths.files, transcript_file(transcript, "test.hs", text));
  Checker *checker = check_program(transcript->arena, transcript->diagnostics, &paths);
  assert_string_equal(transcript_text(transcript), "");
  const Graph *graph =
      graph_build(transcript->arena, transcript->diagnostics, checker, &(GraphRequest){0});
  assert_string_equal(transcript_text(transcript), "");
  return graph->top;
}

static void assert_moves(Transcript *transcript, const char *type, const char *members,
                         const char *expected) {
  const Node *node = build(transcript, type, members);
  const char *found = "";
  for (int index = 0; node->moves && index < node->work.push; index++)
    found = arena_format(transcript->arena, "%s%s%d", found, index ? " " : "", node->moves[index]);
  assert_string_equal(found, expected);
}

static void copies_are_moves(void **state) {
  assert_moves(*state, "float", "work pop 1 push 1 { push(pop()); }", "0");
  assert_moves(*state, "int", "work pop 1 push 3 { int v = pop(); push(v); push(v); push(v); }",
               "0 0 0");
  assert_moves(*state, "uchar",
               "work peek 400 pop 1 push 2 { push(peek(399)); pop(); push(peek(255)); }",
               "399 256");
  assert_moves(
      *state, "float",
      "int[3] order = {2, 0, 1}; float[3] held;"
      "void take(float[3] into) pop 3 { for (int k = 0; k < 3; k++) into[k] = pop(); }"
      "work pop 3 push 3 { take(held); for (int k = 0; k < 3; k++) push(held[order[k]]); }",
      "2 0 1");
  assert_moves(*state, "Pair",
               "work pop 2 push 1 { pop(); Pair a = pop(); Pair b; b.flag = a.flag;"
               " b.level = a.level; push(b); }",
               "1");
}

static void other_filters_are_not_moves(void **state) {
  static const char *const members[] = {
      "work pop 1 push 1 { push(pop() + 0 * option); }",
      "work pop 1 push 2 { push(pop()); push(0); }",
      "work pop 2 push 1 { int a = pop(); int b = pop(); push(a < b ? a : b); }",
      "work pop 2 push 1 { int a = pop(); int b = pop(); if (a == 12345) a = b; push(a); }",
      "work pop 2 push 1 { push(peek(peek(0) & 1)); pop(); pop(); }",
      "work pop 4 push 1 { push(peek(option)); pop(); pop(); pop(); pop(); }",
      "work pop 1 push 1 { int[2] a; a[0] = pop(); push(a[1]); }",
      "work pop 1 push 1 { println(1); push(pop()); }",
      "work pop 1 push 1 { push(pop()); push(0); }",
      "int last; work pop 1 push 1 { push(last); last = pop(); }",
      "int n; work pop 2 push 1 { push(peek(n)); n = 1; pop(); pop(); }",
      "prework push 1 { push(0); } work pop 1 push 1 { push(pop()); }"};
  for (size_t index = 0; index < sizeof members / sizeof *members; index++)
    assert_moves(*state, "int", members[index], "");
  assert_moves(*state, "int2", "work pop 1 push 1 { auto v = pop(); push(int2(v.y, v.x)); }", "");
  assert_moves(*state, "int2", "work pop 2 push 1 { push(int2(pop().x, pop().y)); }", "");
}

// `expected` has `name+step`, then `%modulus`, for each counter, and `name?` for each temporary.
static void assert_counts(Transcript *transcript, const char *field, const char *work,
                          const char *expected) {
  Arena *arena = transcript->arena;
  const Node *node = build(
      transcript, "int",
      arena_format(arena, "%s work pop 1 push 1 { int item = pop(); push(0); %s }", field, work));
  const char *found = "";
  FOR_EACH(counter, node->counters) {
    found = counter.step_expr
                ? arena_format(arena, "%s%s%coption", found, counter.field->name,
                               counter.is_subtracted ? '-' : '+')
                : arena_format(arena, "%s%s%+d", found, counter.field->name, (int)counter.step);
    if (counter.modulus)
      found = arena_format(arena, "%s%%%d", found, (int)counter.modulus);
  }
  FOR_EACH(temporary, node->temporaries)
    found = arena_format(arena, "%s%s?", found, temporary->name);
  assert_string_equal(found, expected);
}

static void steady_steps_are_counters(void **state) {
  assert_counts(*state, "int n;", "n++;", "n+1");
  assert_counts(*state, "uchar n;", "n -= 3;", "n-3");
  assert_counts(*state, "int n; int[8] table;", "item = table[n++ & 7];", "n+1");
  assert_counts(*state, "uint n; uint step = option;", "n += step;", "n+option");
  assert_counts(*state, "int n = 2;", "n = (n + 7) % 5;", "n+2%5");
  assert_counts(*state, "int n;", "n = (n - 1) & 15;", "n+15%16");
  assert_counts(*state, "int n;", "n++; item = n; if (n == 6) { n = 0; }", "n+1%6");
  assert_counts(*state, "int n;", "if (++n > 6) n = 0; if (item > 0) return;", "n+1%7");
  assert_counts(*state, "int n;", "n += 4; if (n >= 6) n -= 6;", "n+4%6");
  assert_counts(*state, "", "item = iter();", "firings_started+1firings_completed?");
  assert_counts(*state, "int k; float sum;", "sum = 0; for (k = 0; k < 3; k++) sum += k;",
                "k?sum?");
}

static void other_fields_are_not_counters(void **state) {
  static const char *const cases[][2] = {{"int n;", "if (item > 0) n++;"},
                                         {"int n;", "if (item > 0) return; n++;"},
                                         {"int n;", "item = item > 0 ? n++ : 0;"},
                                         {"int n;", "n += item;"},
                                         {"int n;", "n++; n *= 2;"},
                                         {"int n;", "n = (uchar)(n + 1);"},
                                         {"int n;", "n = (n - 1) % 5;"},
                                         {"int n;", "n = (n + 1) & 5;"},
                                         {"int n;", "n = (n + 1) % option;"},
                                         {"int n = 9;", "n = (n + 1) % 5;"},
                                         {"int n = 2147483640;", "n = (n + 9) % 2147483647;"},
                                         {"int n;", "n += 4; if (n >= 6) n = 0;"},
                                         {"int n;", "if (n++ == 6) n = 0;"},
                                         {"uchar n;", "n++; if (n == 300) n = 0;"},
                                         {"float n;", "n++;"},
                                         {"int n; void again() { n++; }", "n++; again();"},
                                         {"int n; prework { n = 5; }", "n++;"},
                                         {"int n; finish { println(n); }", "n = item;"}};
  for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
    assert_counts(*state, cases[index][0], cases[index][1], "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TRANSCRIPT_TEST(copies_are_moves),
      TRANSCRIPT_TEST(other_filters_are_not_moves),
      TRANSCRIPT_TEST(steady_steps_are_counters),
      TRANSCRIPT_TEST(other_fields_are_not_counters),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
