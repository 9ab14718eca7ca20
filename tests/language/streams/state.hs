// arguments: -i 3
// Field initialisers run before init, and each added filter has its own fields.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

T->void filter Show<T> {
  work pop 1 { println(pop()); }
}

int->int stateful filter Running {
  int sum = 50;
  init { sum *= 2; }
  work pop 1 push 1 {
    sum += pop();
    push(sum);
  }
}

void->void pipeline Main {
  add Count(1);
  add Running;
  add Running;
  add Show;
}
