#include "lang/syntax/parser.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "tests/unit/lang/transcript.h"

static AstDeclarationList parse_source(Transcript *transcript, Source source) {
  AstDeclarationList declarations;
  Source *kept = arena_copy(transcript->arena, &source, sizeof source);
  parse_file(transcript->arena, transcript->diagnostics, kept, &declarations);
  return declarations;
}

// The first statement of a function that has a generic type T.
static const AstStmt *statement(Transcript *transcript, const char *text) {
  const char *function = arena_format(transcript->arena, "void f<T>() { %s }", text);
  AstDeclarationList declarations = parse_source(transcript, source_of(function));
  assert_string_equal(transcript_text(transcript), "");
  return declarations.items[0]->function->body->block.items[0];
}

static const AstExpr *expression(Transcript *transcript, const char *text) {
  return statement(transcript, arena_format(transcript->arena, "x = %s;", text))->assign.value;
}

static void reads_numbers(void **state) {
  assert_int_equal(expression(*state, "010")->integer, 10);
  assert_int_equal(expression(*state, "0xFFFFFFFFFFFFFFFF")->integer, UINT64_MAX);
  assert_int_equal(expression(*state, "'\\n'")->integer, 10);
  assert_true(expression(*state, ".5")->real.exact == 0.5);
  assert_true(expression(*state, "5.")->real.exact == 5);
  assert_true(expression(*state, "1e-2f")->real.has_suffix);
  // Just above halfway between two floats: rounding to a double first would lose that.
  assert_true(expression(*state, "1.00000005960464477539062500001")->real.single > 1);
}

static void reads_escapes(void **state) {
  assert_string_equal(expression(*state, "\"a\\t\\\"\\\\\\x41\\1012\"")->string, "a\t\"\\AA2");
}

static void tells_types_from_values(void **state) {
  assert_int_equal(statement(*state, "P[n][2] points;")->kind, AST_DECLARE);
  assert_int_equal(statement(*state, "P[n][2] = 1;")->kind, AST_ASSIGN);
  assert_int_equal(statement(*state, "floats<T>[n] sums;")->kind, AST_DECLARE);
  assert_int_equal(expression(*state, "(T)-y")->kind, AST_CAST);
  assert_int_equal(expression(*state, "(t)-y")->kind, AST_BINARY);
  assert_int_equal(expression(*state, "T(1, 2)")->kind, AST_CONSTRUCTOR);
}

static void tells_angle_brackets_from_operators(void **state) {
  assert_int_equal(expression(*state, "g<P>(y)")->call.types.count, 1);
  assert_int_equal(expression(*state, "g<scalar<floats<T>>>(y)")->call.types.count, 1);
  assert_int_equal(expression(*state, "g(a < b, c > (d))")->call.arguments.count, 2);
  assert_int_equal(expression(*state, "lanes<T>==1")->binary.operation.op, OP_EQUAL);
  assert_int_equal(expression(*state, "lanes<T>>=1")->binary.operation.op, OP_GREATER_EQUAL);
  assert_int_equal(expression(*state, "white<T>>>1")->binary.operation.op, OP_SHIFT_RIGHT);
  assert_int_equal(statement(*state, "x >>= 1;")->assign.operation.op, OP_SHIFT_RIGHT);
}

static void reserves_few_new_words(void **state) {
  const char *names =
      "int on, import, finish, stateful, implements, approximates, iter, scalar, lanes;";
  assert_int_equal(statement(*state, names)->variables.count, 9);
  assert_string_equal(statement(*state, "add on on on;")->child.device.text, "on");
}

static void keeps_new_words_ordinary_in_streamit_files(void **state) {
  Source source = source_of("static { int uchar, auto, forall, long; }");
  source.is_streamit = true;
  assert_int_equal(parse_source(*state, source).count, 1);
  assert_string_equal(transcript_text(*state), "");
}

static void gives_an_anonymous_stream_its_semicolon(void **state) {
  assert_non_null(statement(*state, "if (c) add pipeline {}; else add B;")->branch.otherwise);
  assert_non_null(statement(*state, "if (c) add pipeline {} else add B;")->branch.otherwise);
}

static void counts_lines_and_columns_in_characters(void **state) {
  const char *text =
      "\xEF\xBB\xBFstruct A { int a; };\r\n// \xC3\xA9\r\n\t/* \xE2\x86\x92 */ struct B { int b; }";
  AstDeclarationList declarations = parse_source(*state, source_of(text));
  assert_string_equal(transcript_text(*state), "");
  assert_int_equal(declarations.items[0]->name.location.column, 8);
  assert_int_equal(declarations.items[1]->name.location.line, 3);
  assert_int_equal(declarations.items[1]->name.location.column, 17);
}

static void limits_nesting(void **state) {
  Transcript *transcript = *state;
  const char *shapes[][3] = {{"x = ", "(", "1;"},  {"x = 1", " + 1", ";"},
                             {"x = ", "- ", "1;"}, {"x", "[0]", " = 1;"},
                             {"", "{", ""},        {"", "if (c) {} else ", ";"}};
  for (int i = 0; i < (int)(sizeof shapes / sizeof *shapes); i++) {
    const char *middle = repeat(transcript->arena, shapes[i][1], 20000);
    const char *text =
        arena_format(transcript->arena, "void f() { %s%s%s }", shapes[i][0], middle, shapes[i][2]);
    size_t before = strlen(transcript_text(transcript));
    parse_source(transcript, source_of(text));
    assert_non_null(strstr(transcript_text(transcript) + before, "too deeply"));
    assert_int_equal(diagnostics_error_count(transcript->diagnostics), i + 1);
  }
}

static void reports_a_program_cut_off_anywhere(void **state) {
  Transcript *transcript = *state;
  const char *text =
      "T[] -> int filter F<T>(int n = 1) { int[2] a = {1, 2}; work pop 1 push n {"
      " for (int i = 0; i < n; i++) push(saturate<int>(a[i] >> 1)); println(\"a\"); } }";
  for (size_t length = 1; length < strlen(text); length++) {
    int errors = diagnostics_error_count(transcript->diagnostics);
    parse_source(transcript, source_of(arena_string(transcript->arena, text, length)));
    assert_true(diagnostics_error_count(transcript->diagnostics) > errors);
  }
}

static void refuses_binary_files(void **state) {
  parse_source(*state, (Source){.path = "a.png", .text = "\x89PNG\0\1", .length = 6});
  assert_string_equal(transcript_text(*state), "hsc: error: a.png is not a UTF-8 text file\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TRANSCRIPT_TEST(reads_numbers),
      TRANSCRIPT_TEST(reads_escapes),
      TRANSCRIPT_TEST(tells_types_from_values),
      TRANSCRIPT_TEST(tells_angle_brackets_from_operators),
      TRANSCRIPT_TEST(reserves_few_new_words),
      TRANSCRIPT_TEST(keeps_new_words_ordinary_in_streamit_files),
      TRANSCRIPT_TEST(gives_an_anonymous_stream_its_semicolon),
      TRANSCRIPT_TEST(counts_lines_and_columns_in_characters),
      TRANSCRIPT_TEST(limits_nesting),
      TRANSCRIPT_TEST(reports_a_program_cut_off_anywhere),
      TRANSCRIPT_TEST(refuses_binary_files),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
