T -> T filter Halve<T> {
  work pop 1 push 1 { push(pop() * 0.5); }
}

int -> int pipeline Main {
  add Halve;
}
