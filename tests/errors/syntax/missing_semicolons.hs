int -> int filter Twice {
  work pop 1 push 1 {
    int x = pop()
    x *= 2;
    push(x)
  }
}
