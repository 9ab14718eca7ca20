// The shape of the checked tree, which no program's output can show.
#include "lang/check/check.h"
#include "lang/check/types.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "tests/unit/lang/transcript.h"

static const char *const LIBRARY = "float twice_(float x) { return x + x; }\n"
                                   "float grow(float x) { return twice_(x); }\n"
                                   "double grow_double(double x) { return x + x; }\n"
                                   "float unused(float x) { return nonsense; }\n";

static Checker *check_file(Transcript *transcript, const char *name, const char *text) {
  transcript_file(transcript, "prelude.hs",
                  "T -> T filter Same<T> { work pop 1 push 1 { push(pop()); } }"
                  "ulong next_random_(ulong state) { return state + 1; }"
                  "float random_fraction_(ulong state) { return 0; }");
  transcript_file(transcript, "math.hs", LIBRARY);
  SourcePaths paths = {.library = transcript->folder};
  APPEND(transcript->arena, paths.files, transcript_file(transcript, name, text));
  return check_program(transcript->arena, transcript->diagnostics, &paths);
}

typedef struct Program {
  Checker *checker;
  const Stream *top;
} Program;

static Program program(Transcript *transcript, const char *text) {
  Checker *checker = check_file(transcript, "test.hs", text);
  assert_string_equal(transcript_text(transcript), "");
  return (Program){checker, check_top(checker, NULL)};
}

static const Stmt *last_of(const Stmt *stmt) {
  while (stmt->kind == STMT_BLOCK)
    stmt = stmt->block.items[stmt->block.count - 1];
  return stmt;
}

// Writes an expression as `kind:type(operands)`, with variables by name and numbers as `type
// value`.
static const char *show(Arena *arena, const Expr *expr) {
  static const char *const operators[OP_COUNT] = {
      [OP_ADD] = "add",       [OP_SUBTRACT] = "subtract", [OP_MULTIPLY] = "multiply",
      [OP_DIVIDE] = "divide", [OP_SHIFT_LEFT] = "shift",  [OP_AND] = "and",
      [OP_MIN] = "min",       [OP_MAX] = "max",           [OP_LESS] = "less",
      [OP_NEGATE] = "negate", [OP_FMA] = "fma",           [OP_SELECT] = "select",
      [OP_CAST] = "cast",     [OP_SATURATE] = "saturate"};
  static const char *const kinds[] = {[EXPR_TARGET] = "target",
                                      [EXPR_INDEX] = "index",
                                      [EXPR_CONDITIONAL] = "if",
                                      [EXPR_VECTOR] = "vector"};
  const char *type = type_name(arena, expr->type);
  if (expr->kind == EXPR_VARIABLE)
    return expr->variable->name;
  if (expr->kind == EXPR_NUMBER)
    return arena_format(
        arena, "%s %.17g", type,
        number_convert(OP_CAST, expr->type->number.scalar, SCALAR_DOUBLE, expr->number).real);
  const char *name = expr->kind == EXPR_CALL        ? expr->call.function->name
                     : expr->kind != EXPR_OPERATOR  ? kinds[expr->kind]
                     : expr->operation.addend_first ? "addend_fma"
                                                    : operators[expr->operation.op];
  const char *operands = "";
  FOR_EACH(operand, expr->operands)
    operands = arena_format(arena, "%s%s%s", operands, *operands ? ", " : "", show(arena, operand));
  return arena_format(arena, "%s:%s(%s)", name, type, operands);
}

// Checks the value that a declaration or an assignment stores.
static void assert_stores(Transcript *transcript, const char *statement, const char *shape) {
  const char *text = arena_format(
      transcript->arena,
      "void -> void filter Main { work { float a, b, c; double d; int i; uint n; long l; uchar u;"
      " uchar3 p; float3 v; int[] list; %s } }",
      statement);
  const Stmt *stmt = last_of(program(transcript, text).top->work.function->body);
  assert_string_equal(show(transcript->arena,
                           stmt->kind == STMT_DECLARE ? stmt->declare.value : stmt->assign.value),
                      shape);
}

static void fuses_one_bare_product(void **state) {
  assert_stores(*state, "c = a * b + c;", "fma:float(a, b, c)");
  assert_stores(*state, "c = a * b - c;", "fma:float(a, b, negate:float(c))");
  assert_stores(*state, "c = c - a * b;", "addend_fma:float(c, negate:float(a), b)");
  assert_stores(*state, "c += a * 2;", "addend_fma:float(target:float(), a, float 2)");
  assert_stores(*state, "v = a * b + v;", "fma:float3(vector:float3(a), vector:float3(b), v)");
}

static void fuses_nothing_else(void **state) {
  assert_stores(*state, "c = (a * b) + c;", "add:float(multiply:float(a, b), c)");
  assert_stores(*state, "c = a * b + b * c;",
                "add:float(multiply:float(a, b), multiply:float(b, c))");
  assert_stores(*state, "c = i * i + c;", "add:float(cast:float(multiply:int(i, i)), c)");
  assert_stores(*state, "d = a * b + d;", "add:double(cast:double(multiply:float(a, b)), d)");
}

static void lets_literals_follow_their_context(void **state) {
  assert_stores(*state, "d = -0.1;", "double -0.10000000000000001");
  assert_stores(*state, "d = 0.1f;", "double 0.10000000149011612");
  assert_stores(*state, "d = (float)0.1;", "double 0.10000000149011612");
  assert_stores(*state, "d = d * pi;", "multiply:double(d, double 3.1415926535897931)");
  assert_stores(*state, "d = i ? 0.1 : 1;",
                "if:double(cast:boolean(i), double 0.10000000000000001, double 1)");
  assert_stores(*state, "auto x = n * 2654435761;", "multiply:uint(n, uint 2654435761)");
  assert_stores(*state, "auto x = -2147483648;", "int -2147483648");
  assert_stores(*state, "auto x = 2147483648;", "long 2147483648");
  assert_stores(*state, "auto x = min(u, 200);", "min:uchar(u, uchar 200)");
  assert_stores(*state, "auto x = min(u, 300);", "min:int(cast:int(u), int 300)");
}

static void makes_conversions_explicit(void **state) {
  assert_stores(*state, "auto x = p + 1;", "add:int3(cast:int3(p), vector:int3(int 1))");
  assert_stores(*state, "auto x = u << l;", "shift:int(cast:int(u), cast:int(l))");
  assert_stores(*state, "u++;", "cast:uchar(add:int(cast:int(target:uchar()), int 1))");
  assert_stores(*state, "i = list[l];", "index:int(list, saturate:int(l))");
  assert_stores(*state, "i = 1 / 0;", "divide:int(int 1, int 0)");
  assert_stores(*state, "auto x = i && a < b;",
                "if:boolean(cast:boolean(i), less:boolean(a, b), boolean 0)");
  assert_stores(
      *state, "p = v < v ? 255 : 0;",
      "select:uchar3(less:boolean3(v, v), vector:uchar3(uchar 255), vector:uchar3(uchar 0))");
}

static void picks_a_library_function_by_its_arguments(void **state) {
  assert_stores(*state, "auto x = grow(i);", "grow:float(cast:float(i))");
  assert_stores(*state, "auto x = grow(d);", "grow_double:double(d)");
  assert_stores(*state, "auto x = grow(p);", "grow:float3(cast:float3(p))");
}

static void keeps_the_library_apart_from_the_program(void **state) {
  const Stream *top = program(*state, "int twice_(int x) { return 3; }"
                                      "void -> void filter Main { work { grow(1); } }")
                          .top;
  const Function *grow = last_of(top->work.function->body)->value->call.function;
  assert_true(last_of(grow->body)->value->call.function->location.source->is_library);

  assert_null(check_file(*state, "test.hs", "float f() { return twice_(1); }"));
  assert_said(*state, "unknown function 'twice_'");
}

static void checks_only_the_branch_that_a_type_takes(void **state) {
  program(*state, "float blue<T>(T p) { if (lanes<T> > 2 && p.b > 0) return p.b; return lanes<T> "
                  "== 1 ? p : p.r; }"
                  "void -> void filter Main { work { blue(1.0); blue(float3(1)); } }");
}

static void checks_a_function_only_for_the_edges_that_it_gets(void **state) {
  program(*state, "int before(int[] a) { return a[-1]; }"
                  "void -> void filter Main { work { int[2] a; before(wrapped(a)); } }");
}

static void follows_effects_through_calls(void **state) {
  const Stream *top =
      program(*state, "void clear(int[] a) { a[0] = 0; }"
                      "void -> void filter Main { int[2] table, state;"
                      "  void ping(int[] a, int n) { if (n > 0) pong(a, n - 1); }"
                      "  void pong(int[] a, int n) { clear(a); ping(a, n); }"
                      "  init { ping(table, 1); } work { ping(state, table[0]); } }")
          .top;
  assert_false(top->fields.items[0]->is_mutated);
  assert_true(top->fields.items[1]->is_mutated);
  assert_true(last_of(top->work.function->body)->value->call.function->is_recursive);
  assert_false(top->work.function->is_recursive);
}

static void gives_each_filter_its_own_random_state(void **state) {
  const Stream *top = program(*state, "float noise() { return random(); }"
                                      "void -> void filter Main { work { noise(); } }")
                          .top;
  assert_int_equal(top->fields.count, 1);
  assert_true(top->fields.items[0]->is_mutated);
}

static void captures_through_each_anonymous_stream(void **state) {
  Program outer =
      program(*state, "int -> int pipeline Main(int k) { add pipeline {"
                      "  add int -> int filter { work pop 1 push 1 { push(k * pop() + k); } } } }");
  const Addition *middle = check_add(outer.checker, last_of(outer.top->setup->body), NULL);
  const Addition *inner = check_add(outer.checker, last_of(middle->stream->setup->body), NULL);
  assert_null(middle->stream->input);
  assert_ptr_equal(middle->arguments.items[0]->variable, outer.top->parameters.items[0]);
  assert_ptr_equal(inner->arguments.items[0]->variable, middle->stream->parameters.items[0]);
  assert_int_equal(inner->stream->parameters.count, 1);
}

static void instantiates_once_for_each_input_type(void **state) {
  Program outer = program(*state, "pipeline Main { add Same; }");
  const Stmt *add = last_of(outer.top->setup->body);
  const Addition *floats = check_add(outer.checker, add, type_number(SCALAR_FLOAT, 1));
  const Addition *pixels = check_add(outer.checker, add, type_number(SCALAR_UCHAR, 3));
  assert_ptr_equal(check_add(outer.checker, add, type_number(SCALAR_FLOAT, 1)), floats);
  assert_ptr_equal(pixels->stream->output, type_number(SCALAR_UCHAR, 3));
  assert_null(check_add(outer.checker, add, NULL));
  assert_said(*state, "cannot infer the type 'T'");
}

static void passes_a_computed_size_as_a_parameter(void **state) {
  Program outer = program(*state, "pipeline Main(int n) { add Same<float[n]>; }");
  const Addition *same = check_add(outer.checker, last_of(outer.top->setup->body), NULL);
  assert_ptr_equal(same->arguments.items[0]->variable, outer.top->parameters.items[0]);
  assert_ptr_equal(same->stream->input->array.size->variable, same->stream->parameters.items[0]);
}

static void instantiates_a_named_top(void **state) {
  Transcript *transcript = *state;
  const Stream *top =
      check_top(program(transcript, "pipeline Main {}").checker, "Same<uchar3[][]>");
  assert_string_equal(type_name(transcript->arena, top->input), "uchar3[][]");
}

static void lets_a_program_hide_what_it_imports(void **state) {
  transcript_file(*state, "other.hs",
                  "import \"test.hs\"; int one() { return 1; } int two() { return one() + 1; }");
  const Stream *top =
      program(*state, "import \"other.hs\"; import \"other.hs\"; float one() { return 1; }"
                      "void -> void filter Main { work { two(); one(); } }")
          .top;
  assert_ptr_equal(last_of(top->work.function->body)->value->type, type_number(SCALAR_FLOAT, 1));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TRANSCRIPT_TEST(fuses_one_bare_product),
      TRANSCRIPT_TEST(fuses_nothing_else),
      TRANSCRIPT_TEST(lets_literals_follow_their_context),
      TRANSCRIPT_TEST(makes_conversions_explicit),
      TRANSCRIPT_TEST(picks_a_library_function_by_its_arguments),
      TRANSCRIPT_TEST(keeps_the_library_apart_from_the_program),
      TRANSCRIPT_TEST(checks_only_the_branch_that_a_type_takes),
      TRANSCRIPT_TEST(checks_a_function_only_for_the_edges_that_it_gets),
      TRANSCRIPT_TEST(follows_effects_through_calls),
      TRANSCRIPT_TEST(gives_each_filter_its_own_random_state),
      TRANSCRIPT_TEST(captures_through_each_anonymous_stream),
      TRANSCRIPT_TEST(instantiates_once_for_each_input_type),
      TRANSCRIPT_TEST(passes_a_computed_size_as_a_parameter),
      TRANSCRIPT_TEST(instantiates_a_named_top),
      TRANSCRIPT_TEST(lets_a_program_hide_what_it_imports),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
