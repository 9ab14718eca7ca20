int -> int filter Plain(int size) {
  init { assert(size > 0, "size must be positive"); }
  work pop 1 push 1 { push(pop()); }
}
int -> int pipeline Careless(int size) implements Plain on cpu { add Identity(); }
int -> int pipeline Top { add Plain(0) on cpu; }
