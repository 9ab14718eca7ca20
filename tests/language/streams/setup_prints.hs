// arguments: -i 2
// A print in a setup appears once, when the program runs.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

int->void filter Greeter(int n) {
  init { println("init " + n); }
  work pop 1 { println("work " + pop()); }
}

void->void pipeline Main {
  println("building");
  add Count;
  add Greeter(4);
}
