T -> T filter Copy<T> {
  work pop 1 push 1 { push(pop()); }
}
