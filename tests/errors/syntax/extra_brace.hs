int -> int filter Closed {
  work pop 1 push 1 { push(pop()); }
}
}
