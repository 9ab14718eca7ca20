int -> int filter Last {
  int left() { return remaining(); }
  work pop [1, unknown] push * { push(remaining() + left()); }
  finish pop 1 push remaining() {}
  finish {}
}

int -> int filter Main {
  work pop 1 push 1 { push(pop()); }
  finish { push(pop()); }
}
