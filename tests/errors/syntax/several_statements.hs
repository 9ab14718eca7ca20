int -> int filter Broken {
  work pop 1 push 1 {
    int x = pop() + ;
    x = (x + 1;
    if x > 0) { x = 1; } else { x = 2; }
    for (int i = 0; i < ; i++) x += i;
    push(x]);
  }
}
