// arguments: -i 1 --gain 3
// A variable that is overwritten no longer depends on an option.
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

void->void pipeline Main(int gain = 1) {
  int n = gain;
  add Count(n);
  n = 2;
  for (int k = 0; k < n; k++) add Scale(gain);
  println("gain " + gain);
  add Show;
}
