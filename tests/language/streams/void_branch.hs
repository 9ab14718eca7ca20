// arguments: -i 3
// A plain joiner skips a branch that gives nothing.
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
    add int->void filter {
      work pop 1 { pop(); }
    }
    add Scale(2);
    join roundrobin;
  }
  add Show;
}
