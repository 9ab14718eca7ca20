int -> int filter Open {
  work pop 1 push 1 {
    push(pop());
}
