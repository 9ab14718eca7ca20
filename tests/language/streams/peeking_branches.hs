// arguments: -i 2
// Branches with different windows stay in step.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

T->void filter Show<T> {
  work pop 1 { println(pop()); }
}

int->int filter Ahead(int n) {
  work peek n + 1 pop 1 push 1 {
    push(peek(n));
    pop();
  }
}

void->void pipeline Main {
  add Count;
  add splitjoin {
    split roundrobin(2);
    add Ahead(0);
    add Ahead(3);
    join roundrobin;
  }
  add Show;
}
