// What a program looks like from outside: its items and its options.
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

// One scalar. Integers and booleans are sign- or zero-extended into `integer`.
typedef union hs_scalar {
  int64_t integer;
  float single;
  double real;
} hs_scalar;

enum { HS_MAX_RANK = 3 };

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
} hs_item_type;

// A parameter of the top-level stream.
typedef struct hs_option {
  const char *name;
  hs_scalar_type scalar;
  int lanes; // a vector is written `1,2,3`; 0 for a type that no command line can give
  bool is_required;
  bool is_fixed;            // at compile time: any other value than the default is refused
  bool default_is_computed; // by the program, from other options
  hs_scalar value[4];       // the default
} hs_option;

typedef struct hs_option_value {
  hs_scalar lanes[4];
  bool is_given;
} hs_option_value;

typedef struct hs_interface {
  const char *name; // of the top-level stream
  hs_item_type input, output;
  int64_t steady_input, steady_output; // items in one minimal steady state
  int option_count;
  const hs_option *options;
} hs_interface;

#endif
