// arguments: -i 1
// A recursive splitjoin puts eight items in bit-reversed order.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

T->void filter Show<T> {
  work pop 1 { println(pop()); }
}

int->int splitjoin Reverse(int n) {
  split roundrobin;
  for (int half = 0; half < 2; half++) {
    if (n == 2) add Identity<int>;
    else add Reverse(n / 2);
  }
  join roundrobin(n / 2);
}

void->void pipeline Main {
  add Count;
  add Reverse(8);
  add Show;
}
