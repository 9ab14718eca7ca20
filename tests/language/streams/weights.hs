// arguments: -i 1
// Weights for each branch, and one weight for all.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

int->int filter Scale(int by) {
  work pop 1 push 1 { push(by * pop()); }
}

T->void filter Show<T> {
  work pop 1 { println(pop()); }
}

void->void pipeline Main {
  add Count(1);
  add splitjoin {
    split roundrobin(1, 2);
    add Scale(-1);
    add Identity<int>;
    join roundrobin(2, 4);
  }
  add splitjoin {
    split roundrobin;
    add Identity<int>;
    add Identity<int>;
    join roundrobin(3);
  }
  add Show;
}
