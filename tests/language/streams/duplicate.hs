// arguments: -i 2
// A duplicating splitter, with branches made by a loop.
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
    split duplicate;
    for (int by = 1; by <= 100; by *= 10) add Scale(by);
    join roundrobin;
  }
  add Show;
}
