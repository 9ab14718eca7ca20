// arguments: -i 2
// -i counts minimal steady states: here 2 firings of Triple and 3 of Pairs.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

T->void filter Show<T> {
  work pop 1 { println(pop()); }
}

int->int filter Triple {
  work pop 1 push 3 {
    int v = pop();
    for (int k = 0; k < 3; k++) push(10 * v + k);
  }
}

int->int filter Pairs {
  work pop 2 push 1 { push(pop() + pop()); }
}

void->void pipeline Main {
  add Count;
  add Triple;
  add Pairs;
  add Show;
}
