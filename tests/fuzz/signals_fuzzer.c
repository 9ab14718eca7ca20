// The readers of sound, IQ, text and arrays, and conversion to items that are not images.
//
// An input is a byte for the extension, a byte for the item type, and what read_as() takes.
#include "tests/fuzz/reading.h"

static const char *const EXTENSIONS[] = {"wav",  "flac", "ogg", "cu8", "cs8", "cs16",
                                         "cf32", "txt",  "csv", "npy", "raw", "unknown"};

static const hs_type BIT = {HS_TYPE_BIT, NULL, HS_INT, 1, NULL};
static const hs_type COMPLEX = {HS_TYPE_COMPLEX, NULL, HS_FLOAT, 2, NULL};
static const hs_type PAIR = {HS_TYPE_NUMBER, NULL, HS_SHORT, 2, NULL};
static const hs_type PAIRS = {.kind = HS_TYPE_ARRAY, .count = 3, .parts = &PAIR};
static const hs_type FIELDS[] = {{HS_TYPE_NUMBER, "a", HS_UCHAR, 1, NULL},
                                 {HS_TYPE_NUMBER, "b", HS_DOUBLE, 1, NULL},
                                 {HS_TYPE_COMPLEX, "c", HS_FLOAT, 2, NULL},
                                 {.kind = HS_TYPE_ARRAY, .field = "d", .count = 3, .parts = &PAIR}};
static const hs_type FLAT = {.kind = HS_TYPE_STRUCT, .count = 2, .parts = FIELDS};
static const hs_type NESTED = {.kind = HS_TYPE_STRUCT, .count = 4, .parts = FIELDS};

static const hs_item_type *const ITEMS[] = {
    ITEM(HS_ITEM_PLAIN, "float", 4, HS_FLOAT, 1, 0, NULL),
    ITEM(HS_ITEM_PLAIN, "short2", 4, HS_SHORT, 2, 0, NULL),
    ITEM(HS_ITEM_PLAIN, "complex", 8, HS_FLOAT, 2, 0, &COMPLEX),
    ITEM(HS_ITEM_PLAIN, "Flat", 9, .type = &FLAT),
    ITEM(HS_ITEM_PLAIN, "Nested", 29, .type = &NESTED),
    ITEM(HS_ITEM_PLAIN, "short2[3]", 12, .type = &PAIRS),
    ITEM(HS_ITEM_PLAIN, "bit", 4, HS_INT, 1, 0, &BIT),
    ITEM(HS_ITEM_PLAIN, "boolean", 1, HS_BOOLEAN, 1, 0, NULL),
    ITEM(HS_ITEM_PLAIN, "char", 1, HS_CHAR, 1, 0, NULL),
    ITEM(HS_ITEM_PLAIN, "uchar3", 3, HS_UCHAR, 3, 0, NULL),
    ITEM(HS_ITEM_PLAIN, "ushort", 2, HS_USHORT, 1, 0, NULL),
    ITEM(HS_ITEM_PLAIN, "int", 4, HS_INT, 1, 0, NULL),
    ITEM(HS_ITEM_PLAIN, "uint", 4, HS_UINT, 1, 0, NULL),
    ITEM(HS_ITEM_PLAIN, "long", 8, HS_LONG, 1, 0, NULL),
    ITEM(HS_ITEM_PLAIN, "ulong", 8, HS_ULONG, 1, 0, NULL),
    ITEM(HS_ITEM_PLAIN, "double2", 16, HS_DOUBLE, 2, 0, NULL),
    ITEM(HS_ITEM_ARRAY, "int[]", 4, HS_INT, 1, 1, NULL),
    ITEM(HS_ITEM_ARRAY, "complex[][]", 8, HS_FLOAT, 2, 2, &COMPLEX),
    ITEM(HS_ITEM_ARRAY, "double[][][]", 8, HS_DOUBLE, 1, 3, NULL),
    ITEM(HS_ITEM_ARRAY, "Flat[]", 9, .rank = 1, .type = &FLAT),
};

void fuzz_one(Input input) {
  const char *extension = *TAKE_ONE_OF(&input, EXTENSIONS);
  const hs_item_type *item = *TAKE_ONE_OF(&input, ITEMS);
  read_as(extension, item, input);
}
