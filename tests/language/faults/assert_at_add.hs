// arguments: -i 1 --radius 0
// fault: 16: radius must not be negative
// An assert on an option fails at program start, at the add that passed it.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

int->void filter Blur(int radius) {
  init { assert(radius >= 0, "radius must not be negative"); }
  work pop 1 { println(radius * pop()); }
}

void->void pipeline Main(int radius = 1) {
  add Count;
  add Blur(radius - 1);
}
