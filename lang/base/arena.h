// Arenas, and the growable lists that live in them. The compiler frees nothing piecemeal.
#ifndef LANG_BASE_ARENA_H
#define LANG_BASE_ARENA_H

#include <stdarg.h>
#include <stddef.h>

typedef struct Arena Arena;

// Running out of memory in any function here ends the process with a message and status 1.
Arena *arena_create(void);
void arena_destroy(Arena *arena);

// Returns zeroed memory, aligned for any type.
__attribute__((returns_nonnull)) void *arena_allocate(Arena *arena, size_t bytes);
void *arena_copy(Arena *arena, const void *data, size_t bytes);
// Returns `length` bytes of `text` with a terminator after them.
char *arena_string(Arena *arena, const char *text, size_t length);
__attribute__((format(printf, 2, 3))) char *arena_format(Arena *arena, const char *format, ...);
char *arena_format_list(Arena *arena, const char *format, va_list arguments);

#define NEW(arena, Type) ((Type *)arena_allocate(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (count)))

// A growable list. All zeros is the empty list.
#define LIST(Type)                                                                                 \
  struct {                                                                                         \
    __typeof__(Type) *items;                                                                       \
    int count, capacity;                                                                           \
  }

// Returns `items`, or a larger copy, with room for one more. Only APPEND calls it.
__attribute__((returns_nonnull)) void *list_make_room(Arena *arena, void *items, int count,
                                                      int *capacity, size_t item_bytes);

// Adds to the end of `list`, an lvalue. The value is computed first, and may itself append.
#define APPEND(arena, list, ...)                                                                   \
  do {                                                                                             \
    __typeof__(*(list).items) appended_ = __VA_ARGS__;                                             \
    (list).items =                                                                                 \
        list_make_room(arena, (list).items, (list).count, &(list).capacity, sizeof(appended_));    \
    (list).items[(list).count++] = appended_;                                                      \
  } while (0)

// Runs the next statement with `name` holding a copy of each item, including any appended
// meanwhile.
#define FOR_EACH(name, list)                                                                       \
  for (int name##_at = 0, name##_left = 0; !name##_left && name##_at < (list).count; name##_at++)  \
    for (__typeof__ (*(list).items)(name) = (name##_left = 1, (list).items[name##_at]);            \
         name##_left; name##_left = 0)

#endif
