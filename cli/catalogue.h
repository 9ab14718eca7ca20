// The public streams of source files, with their documentation. It comes from the syntax alone.
#ifndef CLI_CATALOGUE_H
#define CLI_CATALOGUE_H

#include "cli/natives.h"
#include "lang/check/check.h"

typedef struct Listing {
  const AstStream *stream;
  const char *library; // "image", "signal" or "prelude"; NULL in the user's own files
  const char *family;  // the folder or file in the library's folder that holds it, or NULL
  Words comment;       // the `//` lines above it, without the slashes or any example
  Words examples;      // the pipeline of each `// Example:` line
} Listing;

typedef LIST(Listing) Catalogue;

// Lists the streams of `paths->files`, and then the library's by family and name. With a `name`,
// lists only streams so named, which spares most of the parsing. Returns false after reporting
// errors.
bool catalogue_load(Arena *arena, Diagnostics *diagnostics, const SourcePaths *paths,
                    const char *name, Catalogue *catalogue);

// A stream's name with its generic types and its parameters, as they are declared.
const char *catalogue_signature(Arena *arena, const AstStream *stream, bool with_types);
// `input -> output`, or "" where they are not written.
const char *catalogue_items(Arena *arena, const AstStream *stream);
// The first sentence of the comment.
const char *catalogue_summary(Arena *arena, const Listing *listing);

#endif
