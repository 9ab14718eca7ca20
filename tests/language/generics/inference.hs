// arguments: -i 1
// Types flow forward through splitters and untyped composites.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

T->void filter Show<T> {
  work pop 1 { println(pop()); }
}

T->T filter Halve<T>(int times = 1, int plus = 0) {
  work pop 1 push 1 {
    T value = pop();
    for (int k = 0; k < times; k++) value = value / 2;
    push(value + plus);
  }
}

void->void pipeline Main {
  add Count(15);
  add Halve;
  add int->float filter {
    work pop 1 push 1 { push(pop()); }
  }
  add splitjoin {
    split duplicate;
    add pipeline {
      add Halve(2);
    }
    add Halve<float>(plus = 100);
    join roundrobin;
  }
  add Show;
}
