#include "lang/check/library.h"

#include "lang/check/construct.h"
#include "lang/check/effects.h"
#include "lang/check/functions.h"
#include "lang/check/scopes.h"

Expr *call_library_for(Context *context, const char *name, const Type *type, ExprList arguments,
                       Location location) {
  Entity *entity = find_in(context->checker->library->entities, ENTITY_FUNCTION, name);
  if (!entity)
    return fail(context, location, "the standard library lacks '%s'", name);
  if (any_poison(arguments))
    return poison(context);
  Specialisation wanted = {.arguments = arguments, .call = location};
  if (type)
    APPEND(context->arena, wanted.types, type_portable(context->arena, type));
  return make_call(context, instantiate_function(context->checker, entity, wanted), arguments,
                   location);
}

Expr *call_library(Context *context, const char *name, ExprList arguments, Location location) {
  return call_library_for(context, name, NULL, arguments, location);
}
