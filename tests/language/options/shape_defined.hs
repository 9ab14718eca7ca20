// arguments: -i 1 --gain 2
// flags: -D ways=3
// -D gives an option that decides the shape another value.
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

void->void pipeline Main(int ways = 2, int gain = 1) {
  add Count(1);
  add splitjoin {
    split duplicate;
    int by = gain;
    for (int k = 0; k < ways; k++) {
      add Scale(by);
      if (gain > 2) by *= 10;
    }
    join roundrobin;
  }
  add Show;
}
