int take() { return pop(); }

void -> int filter Source {
  init { push(1); }
  work push 1 { push(peek(0)); }
}

int -> int filter Main {
  int next() pop 1 { return pop(); }
  int first = next();
  work pop 1 {
    int last = peek(-1);
    push(first);
  }
}
