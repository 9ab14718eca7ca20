int -> int filter Scale(int factor, int offset = 0) {
  work pop 1 push 1 { push(factor * pop() + offset); }
}

int -> int pipeline Main {
  add Scale;
  add Scale(1, 2, 3);
  add Scale(facter = 2);
  add Scale(2, factor = 3);
  add Scale(offset = 1, 2);
  add Scale(0.5);
  add Scale<int>(2);
}
