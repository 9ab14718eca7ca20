// The grammar, for Lemon. classify.c decides which names are types and which `<` opens a list of
// them. There is no `error` rule: parser.c recovers, and puts SKIPPED in place of what it drops.

%include {
#include "lang/syntax/nodes.h"

#include <math.h>
#include <stdlib.h>

#define TYPE(...) type_node(parser, (AstType){__VA_ARGS__})
#define EXPR(...) expr_node(parser, (AstExpr){__VA_ARGS__})
#define STMT(...) stmt_node(parser, (AstStmt){__VA_ARGS__})
#define DECLARATION(...) declaration_node(parser, (AstDeclaration){__VA_ARGS__})
#define FUNCTION(kind, ...) function_node(parser, kind, (AstFunction){__VA_ARGS__})
#define PUSH(list, ...) APPEND(parser->arena, list, __VA_ARGS__)
#define EMPTY(list) ((list) = (__typeof__(list)){0})
#define START(list, ...) do { EMPTY(list); PUSH(list, __VA_ARGS__); } while (0)
#define SPAN(first, last) span((first)->location, (last)->location)
}

%name Grammar
%token_prefix TOKEN_
%token_type {const Token *}
%extra_context {Parser *parser}
%stack_size 0
%start_symbol start

// The order in which messages offer tokens, and the words that are reserved but unused.
%token NAME SEMICOLON COMMA RIGHT_PAREN RIGHT_BRACKET RIGHT_BRACE CLOSE_TYPES LEFT_PAREN LEFT_BRACE.
%token CASE DEFAULT SWITCH TEMPLATE.

// A rule marked [IF] gives way to the `else` or the `;` that could continue it.
%nonassoc IF.
%nonassoc ELSE SEMICOLON.
%right QUESTION COLON.
%left OR.
%left AND.
%left BAR.
%left CARET.
%left AMPERSAND.
%left EQUAL NOT_EQUAL.
%left LESS LESS_EQUAL GREATER GREATER_EQUAL.
%left SHIFT_LEFT SHIFT_RIGHT.
%left PLUS MINUS.
%left STAR SLASH PERCENT.
%right BANG TILDE.
%left INCREMENT DECREMENT LEFT_BRACKET DOT.

start ::= file.
start ::= START_REFERENCE NAME(N) type_arguments(T). {
  parser->reference = (AstCall){.name = name_of(N), .types = T};
}

// ---- Top-level declarations ----

file ::= .
file ::= file declaration(D). {
  D->callees = parser->callees;
  PUSH(parser->declarations, D);
  EMPTY(parser->callees);
  parser->first_callee = 0;
}
file ::= file SEMICOLON|SKIPPED.

%type declaration {AstDeclaration *}
declaration(R) ::= IMPORT STRING(S) SEMICOLON. {
  R = DECLARATION(AST_IMPORT_FILE, .name = name_of(S));
}
declaration(R) ::= IMPORT NAME(N) SEMICOLON. {
  R = DECLARATION(AST_IMPORT_LIBRARY, .name = name_of(N));
}
declaration(R) ::= STRUCT NAME(N) LEFT_BRACE struct_members(M) RIGHT_BRACE. {
  PUSH(parser->structs, name_of(N));
  R = DECLARATION(AST_STRUCT, name_of(N), .variables = M);
}
declaration(R) ::= STATIC(K) LEFT_BRACE members(M) RIGHT_BRACE. {
  R = DECLARATION(AST_STATIC, name_of(K), .members = M);
}
declaration(R) ::= HELPER NAME(N) LEFT_BRACE members(M) RIGHT_BRACE. {
  R = DECLARATION(AST_HELPER_BLOCK, name_of(N), .members = M);
}
declaration(R) ::= NATIVE NAME(N) LEFT_BRACE prototypes(M) RIGHT_BRACE. {
  R = DECLARATION(AST_NATIVE_BLOCK, name_of(N), .members = M);
}
declaration(R) ::= named_stream(S). {
  leave_generics(parser, S->generics);
  R = DECLARATION(AST_STREAM, S->name, .stream = S);
}
declaration(R) ::= function(R).

%type struct_members {AstVariableList}
struct_members(L) ::= . { EMPTY(L); }
struct_members(L) ::= struct_members(L) variables(V) SEMICOLON. {
  FOR_EACH(variable, V)
    PUSH(L, variable);
}
struct_members(L) ::= struct_members(L) SKIPPED.

%type prototypes {AstDeclarationList}
prototypes(L) ::= . { EMPTY(L); }
prototypes(L) ::= prototypes(L) signature(F) SEMICOLON. {
  PUSH(L, function_node(parser, AST_FUNCTION, F));
}
prototypes(L) ::= prototypes(L) SKIPPED.

// ---- Functions ----

%type function {AstDeclaration *}
function(R) ::= signature(F) block(B). {
  F.body = B;
  R = function_node(parser, AST_FUNCTION, F);
}

%type signature {AstFunction}
signature(R) ::= type(T) NAME(N) generics(G) parameters(P) rates(S). {
  R = (AstFunction){T, name_of(N), G, P, .rates = S};
}

%type generics {NameList}
generics(L) ::= . { EMPTY(L); }
generics(R) ::= OPEN_TYPES names(L) CLOSE_TYPES. {
  enter_generics(parser, L);
  R = L;
}

%type names {NameList}
names(L) ::= NAME(N). { START(L, name_of(N)); }
names(L) ::= names(L) COMMA NAME(N). { PUSH(L, name_of(N)); }

%type parameters {AstVariableList}
parameters(L) ::= LEFT_PAREN RIGHT_PAREN. { EMPTY(L); }
parameters(R) ::= LEFT_PAREN parameter_list(L) RIGHT_PAREN. { R = L; }

%type parameter_list {AstVariableList}
parameter_list(L) ::= variable(V). { START(L, V); }
parameter_list(L) ::= parameter_list(L) COMMA variable(V). { PUSH(L, V); }

%type rates {AstRates}
rates(R) ::= . { EMPTY(R); }
rates(R) ::= rates(R) PEEK|POP|PUSH(K) rate(E). { set_rate(parser, &R, K, E); }

%type rate {AstExpr *}
rate(R) ::= rate_bound(R).
rate(R) ::= LEFT_BRACKET(A) rate_range(L) RIGHT_BRACKET(Z). {
  R = EXPR(AST_DYNAMIC_RATE, SPAN(A, Z), .list = L);
}

%type rate_range {AstExprList}
rate_range(L) ::= rate_pair(L).
rate_range(L) ::= rate_pair(L) COMMA rate_bound(E). { PUSH(L, E); }

%type rate_pair {AstExprList}
rate_pair(L) ::= rate_bound(A) COMMA rate_bound(B). {
  START(L, A);
  PUSH(L, B);
}

%type rate_bound {AstExpr *}
rate_bound(R) ::= expr(R).
rate_bound(R) ::= STAR(S). { R = EXPR(AST_DYNAMIC_RATE, .location = S->location); }

// ---- Streams ----

%type named_stream {AstStream *}
named_stream(S) ::= filter_head(S) stream_title(T) LEFT_BRACE members(M) RIGHT_BRACE. {
  *S = (AstStream){S->kind, S->keyword, S->input, S->output,
                   T->name, T->generics, T->parameters, T->variant, .members = M};
}
named_stream(S) ::= composite_head(S) stream_title(T) block(B). {
  *S = (AstStream){S->kind, S->keyword, S->input, S->output,
                   T->name, T->generics, T->parameters, T->variant, .body = B};
}

%type anonymous_stream {AstStream *}
anonymous_stream(S) ::= filter_head(S) LEFT_BRACE members(M) RIGHT_BRACE. { S->members = M; }
anonymous_stream(S) ::= composite_head(S) block(B). { S->body = B; }

// Whether a filter has state is inferred, so `stateful` leaves no trace.
%type filter_head {AstStream *}
filter_head(S) ::= stream_types(S) stateful FILTER(K). {
  S->kind = AST_FILTER;
  S->keyword = K->location;
}
filter_head(S) ::= FILTER(K). {
  S = stream_node(parser, (AstStream){AST_FILTER, .keyword = K->location});
}

stateful ::= .
stateful ::= STATEFUL.

%type composite_head {AstStream *}
composite_head(S) ::= composite_kind(S).
composite_head(S) ::= stream_types(S) composite_kind(K). {
  S->kind = K->kind;
  S->keyword = K->keyword;
}

%type composite_kind {AstStream *}
composite_kind(S) ::= PIPELINE|SPLITJOIN|FEEDBACKLOOP(K). {
  AstStreamKind kind = K->kind == TOKEN_PIPELINE    ? AST_PIPELINE
                       : K->kind == TOKEN_SPLITJOIN ? AST_SPLITJOIN
                                                    : AST_FEEDBACKLOOP;
  S = stream_node(parser, (AstStream){kind, .keyword = K->location});
}

%type stream_types {AstStream *}
stream_types(S) ::= type(I) ARROW type(O). {
  S = stream_node(parser, (AstStream){.input = I, .output = O});
}

%type stream_title {AstStream *}
stream_title(S) ::= NAME(N) generics(G) stream_parameters(P) variant(V). {
  S = stream_node(parser, (AstStream){.name = name_of(N), G, P, V});
}

%type stream_parameters {AstVariableList}
stream_parameters(L) ::= . { EMPTY(L); }
stream_parameters(L) ::= parameters(L).

%type variant {AstVariant}
variant(V) ::= . { EMPTY(V); }
variant(V) ::= IMPLEMENTS|APPROXIMATES(K) NAME(N) device(D). {
  V = (AstVariant){name_of(N), K->kind == TOKEN_APPROXIMATES, D};
}

%type device {Name}
device(D) ::= . { EMPTY(D); }
device(D) ::= ON NAME(N). { D = name_of(N); }

%type members {AstDeclarationList}
members(L) ::= . { EMPTY(L); }
members(L) ::= members(L) member(M). {
  for (; parser->first_callee < parser->callees.count; parser->first_callee++)
    PUSH(M->callees, parser->callees.items[parser->first_callee]);
  PUSH(L, M);
}
members(L) ::= members(L) SEMICOLON|SKIPPED.

%type member {AstDeclaration *}
member(R) ::= function(R).
member(R) ::= variables(V) SEMICOLON. {
  R = DECLARATION(AST_FIELDS, V.items[0].name, .variables = V);
}
member(R) ::= INIT(K) block(B). { R = FUNCTION(AST_INIT, .name = name_of(K), .body = B); }
member(R) ::= WORK|PREWORK|FINISH(K) rates(S) block(B). {
  AstDeclarationKind kind = K->kind == TOKEN_WORK      ? AST_WORK
                            : K->kind == TOKEN_PREWORK ? AST_PREWORK
                                                       : AST_FINISH;
  R = FUNCTION(kind, .name = name_of(K), .rates = S, .body = B);
}
member(R) ::= HANDLER NAME(N) parameters(P) block(B). {
  R = FUNCTION(AST_HANDLER, .name = name_of(N), .parameters = P, .body = B);
}

// ---- Types ----

%type type {AstType *}
type(R) ::= number_type(R).
type(R) ::= VOID(K). { R = TYPE(AST_VOID, .location = K->location); }
type(R) ::= AUTO(K). { R = TYPE(AST_AUTO, .location = K->location); }
type(R) ::= TYPE_NAME(N). { R = TYPE(AST_NAMED, N->location, .name = N->text); }
type(R) ::= PORTAL(K) OPEN_TYPES NAME(N) CLOSE_TYPES(Z). {
  R = TYPE(AST_PORTAL, SPAN(K, Z), .name = N->text);
}
type(T) ::= type(T) LEFT_BRACKET optional_expr(E) RIGHT_BRACKET(Z). {
  T = array_node(parser, T, E, Z);
}

// What a cast or a constructor may name.
%type number_type {AstType *}
number_type(R) ::= NUMBER_TYPE(K). {
  R = TYPE(AST_NUMBER, K->location, .number = {K->number.scalar, K->number.lanes});
}
number_type(R) ::= BIT(K). { R = TYPE(AST_BIT, .location = K->location); }
number_type(R) ::= COMPLEX(K). { R = TYPE(AST_COMPLEX, .location = K->location); }
number_type(R) ::= GENERIC_NAME(N). { R = TYPE(AST_NAMED, N->location, .name = N->text); }
number_type(R) ::= TYPE_FUNCTION(N) OPEN_TYPES type(T) CLOSE_TYPES(Z). {
  R = TYPE(AST_DERIVED, SPAN(N, Z), .derived = {N->text, T});
}

%type type_arguments {AstTypeList}
type_arguments(L) ::= . { EMPTY(L); }
type_arguments(R) ::= OPEN_TYPES types(L) CLOSE_TYPES. { R = L; }

%type types {AstTypeList}
types(L) ::= type(T). { START(L, T); }
types(L) ::= types(L) COMMA type(T). { PUSH(L, T); }

// ---- Variables ----

%type variables {AstVariableList}
variables(L) ::= variable(V). { START(L, V); }
variables(L) ::= variables(L) COMMA NAME(N) initial_value(E). {
  PUSH(L, (AstVariable){L.items[0].type, name_of(N), E});
}

%type variable {AstVariable}
variable(V) ::= type(T) NAME(N) initial_value(E). { V = (AstVariable){T, name_of(N), E}; }

%type initial_value {AstExpr *}
initial_value(R) ::= . { R = NULL; }
initial_value(R) ::= ASSIGN initialiser(E). { R = E; }

%type initialiser {AstExpr *}
initialiser(R) ::= expr(R).
initialiser(R) ::= LEFT_BRACE(A) RIGHT_BRACE(Z). { R = EXPR(AST_BRACES, .location = SPAN(A, Z)); }
initialiser(R) ::= LEFT_BRACE(A) initialisers(L) RIGHT_BRACE(Z). {
  R = EXPR(AST_BRACES, SPAN(A, Z), .list = L);
}
initialiser(R) ::= LEFT_BRACE(A) initialisers(L) COMMA RIGHT_BRACE(Z). {
  R = EXPR(AST_BRACES, SPAN(A, Z), .list = L);
}

%type initialisers {AstExprList}
initialisers(L) ::= initialiser(E). { START(L, E); }
initialisers(L) ::= initialisers(L) COMMA initialiser(E). { PUSH(L, E); }

// ---- Statements ----

%type block {AstStmt *}
block(R) ::= LEFT_BRACE(A) statements(L) RIGHT_BRACE. {
  R = STMT(AST_BLOCK, A->location, .block = L);
}

%type statements {AstStmtList}
statements(L) ::= . { EMPTY(L); }
statements(L) ::= statements(L) statement(S). { PUSH(L, S); }

%type statement {AstStmt *}
statement(R) ::= block(R).
statement(R) ::= simple_statement(R) SEMICOLON.
statement(R) ::= SEMICOLON|SKIPPED(K). { R = STMT(AST_BLOCK, .location = K->location); }
statement(R) ::= BREAK(K) SEMICOLON. { R = STMT(AST_BREAK, .location = K->location); }
statement(R) ::= CONTINUE(K) SEMICOLON. { R = STMT(AST_CONTINUE, .location = K->location); }
statement(R) ::= RETURN(K) optional_expr(E) SEMICOLON. {
  R = STMT(AST_RETURN, K->location, .value = E);
}
statement(R) ::= IF(K) condition(C) statement(T). [IF] {
  R = STMT(AST_IF, K->location, .branch = {C, T, NULL});
}
statement(R) ::= IF(K) condition(C) statement(T) ELSE statement(F). {
  R = STMT(AST_IF, K->location, .branch = {C, T, F});
}
statement(R) ::= WHILE(K) condition(C) statement(B). {
  R = STMT(AST_LOOP, K->location, .loop = {.condition = C, .body = B});
}
statement(R) ::= DO(K) statement(B) WHILE condition(C) SEMICOLON. {
  R = STMT(AST_LOOP, K->location, .loop = {.condition = C, .body = B, .tests_last = true});
}
statement(R) ::= FOR(K) LEFT_PAREN clause(A) SEMICOLON optional_expr(C) SEMICOLON clause(S)
                 RIGHT_PAREN statement(B). {
  R = STMT(AST_LOOP, K->location, .loop = {.start = A, .condition = C, .step = S, .body = B});
}
statement(R) ::= FORALL(K) LEFT_PAREN ranges(L) RIGHT_PAREN statement(B). {
  R = STMT(AST_FORALL, K->location, .forall = {L, B});
}
statement(R) ::= ADD|BODY|LOOP(K) child(C). {
  AstStmtKind kind = K->kind == TOKEN_ADD    ? AST_ADD
                     : K->kind == TOKEN_BODY ? AST_BODY
                                             : AST_BACK_EDGE;
  Location name = C.anonymous ? K->location : C.call.name.location;
  R = STMT(kind, span(K->location, name), .child = C);
}
statement(R) ::= SPLIT(K) DUPLICATE no_weights SEMICOLON. {
  R = STMT(AST_SPLIT, K->location, .fan.is_duplicate = true);
}
statement(R) ::= SPLIT(K) ROUNDROBIN weights(W) SEMICOLON. {
  R = STMT(AST_SPLIT, K->location, .fan.weights = W);
}
statement(R) ::= JOIN(K) ROUNDROBIN weights(W) SEMICOLON. {
  R = STMT(AST_JOIN, K->location, .fan.weights = W);
}
statement(R) ::= ENQUEUE(K) expr(E) SEMICOLON. { R = STMT(AST_ENQUEUE, K->location, .value = E); }
statement(R) ::= expr(M) LEFT_BRACKET optional_expr(A) COLON optional_expr(B) RIGHT_BRACKET
                 SEMICOLON. {
  R = STMT(AST_SEND, M->location, .send = {M, A, B, false});
}
statement(R) ::= expr(M) LEFT_BRACKET STAR RIGHT_BRACKET SEMICOLON. {
  R = STMT(AST_SEND, M->location, .send = {M, NULL, NULL, true});
}

%type simple_statement {AstStmt *}
simple_statement(R) ::= variables(V). {
  R = STMT(AST_DECLARE, V.items[0].name.location, .variables = V);
}
simple_statement(R) ::= expr(E). { R = STMT(AST_EVALUATE, E->location, .value = E); }
simple_statement(R) ::= expr(T) ASSIGN|COMPOUND_ASSIGN(O) expr(E). {
  R = assign_node(parser, T, O, E);
}

%type clause {AstStmt *}
clause(R) ::= . { R = NULL; }
clause(R) ::= simple_statement(R).

%type condition {AstExpr *}
condition(R) ::= LEFT_PAREN expr(E) RIGHT_PAREN. { R = E; }

%type ranges {AstRangeList}
ranges(L) ::= names(N) COLON expr(E). { START(L, (AstRange){N, E}); }
ranges(L) ::= ranges(L) COMMA names(N) COLON expr(E). { PUSH(L, (AstRange){N, E}); }

%type child {AstChild}
child(C) ::= NAME(N) type_arguments(T) stream_arguments(A) portals(P) device(D) SEMICOLON. {
  C = (AstChild){NULL, {name_of(N), T, A}, P, D};
}
child(C) ::= anonymous_stream(S) portals(P). [IF] { C = (AstChild){S, .portals = P}; }
child(C) ::= anonymous_stream(S) portals(P) SEMICOLON. { C = (AstChild){S, .portals = P}; }

%type stream_arguments {AstArgumentList}
stream_arguments(L) ::= . { EMPTY(L); }
stream_arguments(R) ::= LEFT_PAREN arguments(L) RIGHT_PAREN. { R = L; }

%type portals {NameList}
portals(L) ::= . { EMPTY(L); }
portals(R) ::= TO names(L). { R = L; }

no_weights ::= .
no_weights ::= LEFT_PAREN RIGHT_PAREN.

%type weights {AstExprList}
weights(L) ::= no_weights. { EMPTY(L); }
weights(R) ::= LEFT_PAREN exprs(L) RIGHT_PAREN. { R = L; }

// ---- Expressions ----

%type optional_expr {AstExpr *}
optional_expr(R) ::= . { R = NULL; }
optional_expr(R) ::= expr(R).

%type exprs {AstExprList}
exprs(L) ::= expr(E). { START(L, E); }
exprs(L) ::= exprs(L) COMMA expr(E). { PUSH(L, E); }

%type arguments {AstArgumentList}
arguments(L) ::= . { EMPTY(L); }
arguments(L) ::= argument_list(L).

%type argument_list {AstArgumentList}
argument_list(L) ::= argument(A). { START(L, A); }
argument_list(L) ::= argument_list(L) COMMA argument(A). { PUSH(L, A); }

%type argument {AstArgument}
argument(A) ::= initialiser(E). { A = (AstArgument){.value = E}; }
argument(A) ::= NAME(N) ASSIGN initialiser(E). { A = (AstArgument){name_of(N), E}; }

%type expr {AstExpr *}
expr(R) ::= INTEGER(K). { R = EXPR(AST_INTEGER, K->location, .integer = K->integer); }
expr(R) ::= REAL(K). { R = EXPR(AST_REAL, K->location, .real = K->real); }
expr(R) ::= IMAGINARY(K). { R = EXPR(AST_IMAGINARY, K->location, .real = K->real); }
expr(R) ::= PI(K). { R = EXPR(AST_REAL, K->location, .real = {M_PI, (float)M_PI, false}); }
expr(R) ::= TRUE|FALSE(K). { R = EXPR(AST_BOOLEAN, K->location, .boolean = K->kind == TOKEN_TRUE); }
expr(R) ::= STRING(K). { R = EXPR(AST_STRING, K->location, .string = K->text); }
expr(R) ::= NAME(N). { R = EXPR(AST_NAME, N->location, .name = N->text); }
expr(R) ::= LEFT_PAREN expr(E) RIGHT_PAREN. {
  E->is_parenthesised = true;
  R = E;
}

expr(R) ::= NAME(N) OPEN_TYPES types(T) CLOSE_TYPES(Z). {
  R = EXPR(AST_TYPE_CONSTANT, SPAN(N, Z), .call = {.name = name_of(N), .types = T});
}
expr(R) ::= NAME(N) OPEN_TYPES types(T) CLOSE_TYPES LEFT_PAREN arguments(A) RIGHT_PAREN(Z). {
  R = call_node(parser, (AstCall){name_of(N), T, A}, Z);
}
expr(R) ::= NAME(N) LEFT_PAREN arguments(A) RIGHT_PAREN(Z). {
  R = call_node(parser, (AstCall){name_of(N), .arguments = A}, Z);
}
expr(R) ::= PEEK|POP|PUSH(N) LEFT_PAREN arguments(A) RIGHT_PAREN(Z). {
  R = call_node(parser, (AstCall){name_of(N), .arguments = A}, Z);
}
expr(R) ::= number_type(T) LEFT_PAREN exprs(L) RIGHT_PAREN(Z). {
  R = EXPR(AST_CONSTRUCTOR, SPAN(T, Z), .constructor = {T, L});
}

expr(R) ::= expr(E) LEFT_BRACKET expr(I) RIGHT_BRACKET(Z). {
  R = EXPR(AST_INDEX, SPAN(E, Z), .index = {E, I});
}
expr(R) ::= expr(E) DOT NAME(N). { R = EXPR(AST_MEMBER, SPAN(E, N), .member = {E, name_of(N)}); }
expr(R) ::= expr(E) DOT NAME(N) LEFT_PAREN arguments(A) RIGHT_PAREN(Z). {
  R = method_node(parser, E, (AstCall){name_of(N), .arguments = A}, Z);
}
expr(E) ::= expr(E) INCREMENT|DECREMENT(O). { E = increment_node(parser, E, O, true); }

expr(R) ::= INCREMENT|DECREMENT(O) expr(E). [BANG] { R = increment_node(parser, E, O, false); }
expr(R) ::= BANG|TILDE|PLUS|MINUS(O) expr(E). [BANG] {
  R = EXPR(AST_UNARY, SPAN(O, E), .unary = {O->text[0], E});
}
expr(R) ::= LEFT_PAREN(A) number_type(T) RIGHT_PAREN expr(E). [BANG] {
  R = EXPR(AST_CAST, SPAN(A, E), .cast = {T, E});
}

expr(A) ::= expr(A) STAR|SLASH|PERCENT(O) expr(B). { A = binary_node(parser, A, O, B); }
expr(A) ::= expr(A) PLUS|MINUS(O) expr(B). { A = binary_node(parser, A, O, B); }
expr(A) ::= expr(A) SHIFT_LEFT|SHIFT_RIGHT(O) expr(B). { A = binary_node(parser, A, O, B); }
expr(A) ::= expr(A) LESS|LESS_EQUAL|GREATER|GREATER_EQUAL(O) expr(B). {
  A = binary_node(parser, A, O, B);
}
expr(A) ::= expr(A) EQUAL|NOT_EQUAL(O) expr(B). { A = binary_node(parser, A, O, B); }
expr(A) ::= expr(A) AMPERSAND(O) expr(B). { A = binary_node(parser, A, O, B); }
expr(A) ::= expr(A) CARET(O) expr(B). { A = binary_node(parser, A, O, B); }
expr(A) ::= expr(A) BAR(O) expr(B). { A = binary_node(parser, A, O, B); }
expr(A) ::= expr(A) AND(O) expr(B). { A = binary_node(parser, A, O, B); }
expr(A) ::= expr(A) OR(O) expr(B). { A = binary_node(parser, A, O, B); }
expr(R) ::= expr(C) QUESTION(O) expr(T) COLON expr(F). {
  R = EXPR(AST_CONDITIONAL, O->location, .conditional = {C, T, F});
}

// ---- automaton.h, which needs the tables and the stack that Lemon keeps private ----

%code {
void automaton_start(Parser *parser) {
  parser->automaton = NEW(parser->arena, yyParser);
  GrammarInit(parser->automaton, parser);
}

void automaton_stop(Parser *parser) {
  GrammarFinalize(parser->automaton);
}

// A stack of states that lies over the real one, and leaves it as it is.
enum { TRIAL_STATES = 64 };
typedef struct Trial {
  const yyStackEntry *below;
  YYACTIONTYPE states[TRIAL_STATES];
  int count;
} Trial;

static YYACTIONTYPE trial_state(const Trial *trial) {
  return trial->count ? trial->states[trial->count - 1] : trial->below->stateno;
}

// Does to the states what Grammar() does for one token.
static bool trial_step(Trial *trial, int kind) {
  while (trial->count < TRIAL_STATES) {
    YYACTIONTYPE action = yy_find_shift_action((YYCODETYPE)kind, trial_state(trial));
    if (action <= YY_MAX_SHIFTREDUCE) {
      bool reduces = action > YY_MAX_SHIFT;
      trial->states[trial->count++] = action + (reduces ? YY_MIN_REDUCE - YY_MIN_SHIFTREDUCE : 0);
      return true;
    }
    if (action < YY_MIN_REDUCE)
      return action == YY_ACCEPT_ACTION;
    int rule = action - YY_MIN_REDUCE;
    trial->count += yyRuleInfoNRhs[rule]; // minus the length of the rule
    if (trial->count < 0) {
      trial->below += trial->count;
      trial->count = 0;
    }
    action = yy_find_reduce_action(trial_state(trial), yyRuleInfoLhs[rule]);
    trial->states[trial->count++] = action;
  }
  return false;
}

bool automaton_accepts_all(const Parser *parser, const int *kinds, int count) {
  Trial trial = {.below = ((const yyParser *)parser->automaton)->yytos};
  for (int i = 0; i < count; i++) {
    if (!trial_step(&trial, kinds[i]))
      return false;
  }
  return true;
}

bool automaton_accepts(const Parser *parser, int kind) {
  return automaton_accepts_all(parser, &kind, 1);
}

void automaton_feed(Parser *parser, const Token *token) {
  Grammar(parser->automaton, token->kind, token);
}

int automaton_depth(const Parser *parser) {
  const yyParser *automaton = parser->automaton;
  return (int)(automaton->yytos - automaton->yystack);
}

int automaton_pop(Parser *parser) {
  yyParser *automaton = parser->automaton;
  int kind = automaton->yytos->major;
  yy_pop_parser_stack(automaton);
  return kind;
}
}
