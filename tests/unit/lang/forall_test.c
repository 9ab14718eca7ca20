// The reductions that the forall proof lists. No program's output shows them.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "lang/check/check.h"
#include "tests/unit/lang/transcript.h"

// Checks a work block that ends in `loop`, and returns that loop.
static const Forall *prove(Transcript *transcript, const char *loop) {
  const char *text = arena_format(
      transcript->arena,
      "struct Range { int low; int high; }\n"
      "void add_row(int[] sums, int[] row) { forall (x : sums) sums[x] += row[x]; }\n"
      "void -> void filter Test { work { int[9] a; int[9][9] b; int3 v; Range range; %s } }\n",
      loop);
  transcript_file(transcript, "prelude.hs", "");
  transcript_file(transcript, "math.hs", "");
  SourcePaths paths = {.library = transcript->folder};
  APPEND(transcript->arena, paths.files, transcript_file(transcript, "test.hs", text));
  Checker *checker = check_program(transcript->arena, transcript->diagnostics, &paths);
  assert_string_equal(transcript_text(transcript), "");
  const Stmt *last = check_top(checker, NULL)->work.function->body;
  while (last->kind == STMT_BLOCK)
    last = last->block.items[last->block.count - 1];
  return &last->forall;
}

static void assert_reduces(const Forall *forall, const char *name, unsigned private_indices) {
  assert_int_equal(forall->reductions.count, 1);
  Reduction reduction = forall->reductions.items[0];
  assert_int_equal(reduction.place->kind, EXPR_VARIABLE);
  assert_string_equal(reduction.place->variable->name, name);
  assert_int_equal(reduction.op, OP_ADD);
  assert_int_equal(reduction.private_indices, private_indices);
}

static void a_private_update_stays_an_assignment(void **state) {
  const Forall *forall = prove(*state, "forall (y, x : b) b[y][x] += 1;");
  assert_int_equal(forall->reductions.count, 0);
  assert_int_equal(forall->body->kind, STMT_ASSIGN);
}

static void an_array_says_which_indices_keep_its_elements_apart(void **state) {
  assert_reduces(prove(*state, "forall (y, x : b) a[y] += x;"), "a", 1);
  assert_reduces(prove(*state, "forall (y, x : b) a[x] -= y;"), "a", 2);
  assert_reduces(prove(*state, "forall (y, x : b) a[b[y][x]]++;"), "a", 0);
  assert_reduces(prove(*state, "forall (y, x : b) b[y][a[x]]++;"), "b", 1);
  assert_reduces(prove(*state, "forall (y, x : b) { a[y]++; a[x]++; }"), "a", 0);
  assert_reduces(prove(*state, "forall (y : 8, x : 8) { a[y]++; a[y + 1]++; }"), "a", 0);
}

static void a_lane_lists_its_whole_vector(void **state) {
  assert_reduces(prove(*state, "forall (y : 3, x : 9) v[y] += x;"), "v", 0);
}

static void members_are_listed_apart(void **state) {
  const Forall *forall = prove(*state, "forall (i : a) { range.low = min(range.low, a[i]);"
                                       "range.high = max(a[i], range.high); }");
  assert_int_equal(forall->reductions.count, 2);
  for (int at = 0; at < 2; at++) {
    Reduction reduction = forall->reductions.items[at];
    assert_int_equal(reduction.place->kind, EXPR_MEMBER);
    assert_int_equal(reduction.place->member, at);
    assert_int_equal(reduction.op, at == 0 ? OP_MIN : OP_MAX);
  }
}

static void each_nested_loop_lists_what_it_shares(void **state) {
  const Forall *outer = prove(*state, "forall (y : 9) forall (x : 9) a[y] += x;");
  assert_int_equal(outer->reductions.count, 0);
  assert_reduces(&outer->body->forall, "a", 0);

  outer = prove(*state, "forall (y : 9) forall (x : 9) v.x += x;");
  assert_reduces(outer, "v", 0);
  assert_reduces(&outer->body->forall, "v", 0);
}

static void only_the_call_that_reduces_is_changed(void **state) {
  const Forall *outer = prove(*state, "forall (y : 9) { add_row(a, b[y]); add_row(b[y], b[y]); }");
  assert_reduces(outer, "a", 0);
  for (int at = 0; at < 2; at++) {
    const Function *callee = outer->body->block.items[at]->value->call.function;
    const Forall *inner = &callee->body->block.items[0]->forall;
    assert_int_equal(inner->reductions.count, 0);
    assert_int_equal(inner->body->kind, at == 0 ? STMT_REDUCE : STMT_ASSIGN);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TRANSCRIPT_TEST(a_private_update_stays_an_assignment),
      TRANSCRIPT_TEST(an_array_says_which_indices_keep_its_elements_apart),
      TRANSCRIPT_TEST(a_lane_lists_its_whole_vector),
      TRANSCRIPT_TEST(members_are_listed_apart),
      TRANSCRIPT_TEST(each_nested_loop_lists_what_it_shares),
      TRANSCRIPT_TEST(only_the_call_that_reduces_is_changed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
