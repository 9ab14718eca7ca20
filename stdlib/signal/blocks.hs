// Cutting a signal into blocks. A block is a run of samples on the stream, not an array, so every
// filter of single samples applies to blocks too.

// Blocks of `size` samples that start `hop` apart, and so overlap if `hop` is the smaller.
T -> T pipeline Frames<T>(int size, int hop) {
  assert(size >= 1, "size must be at least 1");
  assert(hop >= 1, "hop must be at least 1");
  add Take_(0, size, hop);
}

// Of each block of `size` samples, keeps the `count` that start at `first`.
T -> T pipeline Slice<T>(int size, int first, int count) {
  assert(count >= 1, "count must be at least 1");
  assert(first >= 0 && first <= size - count, "the slice must lie within the block");
  add Take_(first, count, size);
}

T -> T filter Take_<T>(int first, int count, int hop) {
  work peek max(first + count, hop) pop hop push count {
    for (int n = 0; n < count; n++) push(peek(first + n));
    for (int n = 0; n < hop; n++) pop();
  }
}
