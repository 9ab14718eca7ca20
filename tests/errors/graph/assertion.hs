int->int filter Blur(int radius) {
  init { assert(radius >= 0, "radius must not be negative"); }
  work pop 1 push 1 { push(pop()); }
}

int->int pipeline Main {
  add Blur(1);
  add Blur(-1);
}
