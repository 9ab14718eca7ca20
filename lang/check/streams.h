// The instances of streams: their headers and their bodies.
#ifndef LANG_CHECK_STREAMS_H
#define LANG_CHECK_STREAMS_H

#include "lang/check/state.h"

// Finds or makes an instance of a named stream. Its header is resolved; its body is not yet
// checked. Its first parameters are hidden ones, for computed_sizes(types).
StreamInstance *instantiate_stream(Checker *checker, Entity *entity, TypeList types, Location add);

// The sizes in `types` that are not literals, in order.
ExprList computed_sizes(Arena *arena, TypeList types);

// Checks the body of an instance, unless that is done.
void check_stream_body(Checker *checker, StreamInstance *instance);

// Checks a stream that is written out in an `add`.
StreamInstance *check_anonymous_stream(Context *adder, const AstStream *ast);

// Checks every body that was left for later, and then the effects of their calls.
void finish_instances(Checker *checker);

#endif
