// What a program looks like from outside: its items, its files and its options.
#ifndef RT_INTERFACE_H
#define RT_INTERFACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum hs_scalar_type {
  HS_BOOLEAN,
  HS_CHAR,
  HS_UCHAR,
  HS_SHORT,
  HS_USHORT,
  HS_INT,
  HS_UINT,
  HS_LONG,
  HS_ULONG,
  HS_FLOAT,
  HS_DOUBLE
} hs_scalar_type;

static inline size_t hs_scalar_bytes(hs_scalar_type type) {
  return type <= HS_UCHAR ? 1 : type <= HS_USHORT ? 2 : type <= HS_UINT || type == HS_FLOAT ? 4 : 8;
}

// One scalar. Integers and booleans are sign- or zero-extended into `integer`.
typedef union hs_scalar {
  int64_t integer;
  float single;
  double real;
} hs_scalar;

enum { HS_MAX_RANK = 3, HS_MAX_LIST_RANK = 8 };

typedef enum hs_type_kind {
  HS_TYPE_NUMBER,  // `count` lanes of `scalar`
  HS_TYPE_BIT,     // an int in memory
  HS_TYPE_COMPLEX, // two floats
  HS_TYPE_ARRAY,   // `count` of `parts[0]`
  HS_TYPE_STRUCT   // the `count` fields in `parts`
} hs_type_kind;

// The make-up of a plain value. Its parts are packed in order, with no padding.
typedef struct hs_type {
  hs_type_kind kind;
  const char *field;     // its name in the struct around it, else NULL
  hs_scalar_type scalar; // of all but arrays and structs
  int count;             // 1 for a bit, and 2 for a complex number
  const struct hs_type *parts;
} hs_type;

static inline size_t hs_type_bytes(const hs_type *type) {
  if (type->kind != HS_TYPE_STRUCT)
    return (size_t)type->count * (type->kind == HS_TYPE_ARRAY ? hs_type_bytes(type->parts)
                                                              : hs_scalar_bytes(type->scalar));
  size_t bytes = 0;
  for (int i = 0; i < type->count; i++)
    bytes += hs_type_bytes(&type->parts[i]);
  return bytes;
}

// An item is plain, with one size in bytes, or is made of parts, each a packed array.
typedef enum hs_item_kind {
  HS_ITEM_VOID,
  HS_ITEM_PLAIN, // scalars, vectors, fixed arrays, and structs of those
  HS_ITEM_ARRAY, // one part
  HS_ITEM_YUV,   // three parts of rank 2
  HS_ITEM_STRUCT // any other struct that holds an open array; no file format has these
} hs_item_kind;

typedef struct hs_item_type {
  hs_item_kind kind;
  const char *name;      // as the program writes it
  size_t bytes;          // of a plain item, or of one element of a part
  hs_scalar_type scalar; // of an element that is a number
  int lanes;             // of an element that is a number; 0 for a struct
  int rank;              // of HS_ITEM_ARRAY
  const hs_type *type;   // of what `bytes` measures; NULL means `lanes` of `scalar`
} hs_item_type;

enum { HS_TOP_LEVEL_INPUT = -1, HS_NO_INPUT = -2 };

// The first input that leads to an output. The output takes its rate and other metadata from it.
typedef struct hs_origin {
  int input;                         // an index in the interface's `files`, or one of the above
  int64_t input_items, output_items; // their ratio; both 0 where a dynamic rate lies between
} hs_origin;

// A FileReader or a FileWriter. Its path is known only when the program starts.
typedef struct hs_file {
  hs_item_type item;
  bool is_output;
  bool is_headerless; // whatever its name or content, as in a .str source
  hs_origin origin;   // of an output
} hs_file;

// A parameter of the top-level stream.
typedef struct hs_option {
  const char *name;
  hs_scalar_type scalar;
  int lanes; // a vector is written `1,2,3`; 0 for a type that no command line can give
  bool is_required;
  bool is_fixed;            // at compile time: any other value than the default is refused
  bool default_is_computed; // by the program, from other options
  hs_scalar value[4];       // the default
  bool is_string;           // then `lanes` is 0
  const char *text;         // a String's default, or a short list's as it is written; or NULL
  bool is_complex;          // then `lanes` is 2
  // Of a list, which is an array or a struct; else NULL. With one, `lanes` is 0.
  const hs_type *element;
  int rank;                        // 0 for a struct
  int32_t sizes[HS_MAX_LIST_RANK]; // that it must have, outermost first; 0 where any will do
} hs_option;

typedef struct hs_option_value {
  hs_scalar lanes[4];
  bool is_given;
  const void *items;              // a list's elements, packed
  size_t count;                   // of those
  size_t sizes[HS_MAX_LIST_RANK]; // outermost first
  const char *text; // of a String: what was given, else the default, else ""; it outlives the job
} hs_option_value;

static inline bool hs_list_fits(const hs_option *option, const hs_option_value *value) {
  for (int i = 0; i < option->rank; i++)
    if (value->sizes[i] > INT32_MAX ||
        (option->sizes[i] && value->sizes[i] != (size_t)option->sizes[i]))
      return false;
  return value->count <= INT32_MAX;
}

// The name of the alternative that has no variants.
#define HS_PLAIN_VARIANT "plain"

typedef struct hs_interface {
  const char *name; // of the top-level stream
  hs_item_type input, output;
  int64_t steady_input, steady_output; // items in one minimal steady state
  int option_count;
  const hs_option *options;
  int file_count;
  const hs_file *files;
  hs_origin origin;            // of `output`
  int variant_count;           // 0 if it was built with no variants
  const char *const *variants; // the names of its alternatives
  bool is_fast_math;
  const void *platform;  // the hs_machine of `hsc --platform`, or NULL
  uint64_t instructions; // that its code needs: see rt/instructions.h
} hs_interface;

#endif
