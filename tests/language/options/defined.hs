// arguments: -i 2 --offset=-4
// flags: -D slope=3
// -D fixes an option, and the others stay options.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

T->void filter Show<T> {
  work pop 1 { println(pop()); }
}

int->int filter Line(int slope, int offset) {
  work pop 1 push 1 { push(slope * pop() + offset); }
}

void->void pipeline Main(int slope = 2, int offset = 10 * slope + 1) {
  add Count;
  add Line(slope, offset);
  add Show;
}
