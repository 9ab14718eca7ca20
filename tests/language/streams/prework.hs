// arguments: -i 5
// prework replaces the first firing, with rates of its own.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

T->void filter Show<T> {
  work pop 1 { println(pop()); }
}

int->int filter Delay(int n) {
  prework push n {
    for (int k = 0; k < n; k++) push(-1);
  }
  work pop 1 push 1 { push(pop()); }
}

int->int filter Skip(int n) {
  prework pop n {
    for (int k = 0; k < n; k++) pop();
  }
  work pop 1 push 1 { push(pop()); }
}

void->void pipeline Main {
  add Count;
  add Skip(5);
  add Delay(2);
  add Show;
}
