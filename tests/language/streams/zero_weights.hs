// arguments: -i 2
// Zero weights gather sources, end in sinks, and switch a branch off.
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

int->void filter Drop {
  work pop 1 { pop(); }
}

void->void pipeline Main {
  add splitjoin {
    split roundrobin(0);
    add Count;
    add Count(100);
    join roundrobin(1, 2);
  }
  add splitjoin {
    split roundrobin(2, 0, 1, 0);
    add Identity<int>;
    add Scale(5);
    add Drop;
    add Count(-9);
    join roundrobin(2, 0, 0, 1);
  }
  add Show;
}
