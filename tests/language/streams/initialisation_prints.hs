// arguments: -i 2
// A prework fires in initialisation, before the steady states that -i counts. iter() leaves it out.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

void->void pipeline Main {
  add Count;
  add int->void filter {
    prework peek 3 pop 1 { println("first " + peek(2) + " " + pop()); }
    work pop 1 { println(iter() + " " + pop()); }
  }
}
