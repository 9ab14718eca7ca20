int -> int filter Main {
  work pop 1 push 1 pop 2 { push(pop()); }
}
