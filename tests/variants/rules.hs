// Streams whose variants break their promise, so that the output tells which one ran.

int -> int filter Add(int amount = 1) {
  work pop 1 push 1 { push(pop() + amount); }
}

int -> int filter AddSmall(int amount) implements Add {
  init { assert(amount < 5, "amount must be below 5"); }

  work pop 1 push 1 { push(pop() + amount + 100); }
}

int -> int pipeline AddInSteps(int amount) implements Add {
  assert(amount > 1, "amount must be above 1");
  for (int step = 0; step < amount; step++) add Add(10);
}

int -> int filter AddRoughly(int amount) approximates Add {
  work pop 1 push 1 { push(pop() + amount + 1000); }
}

int -> int filter Negate {
  work pop 1 push 1 { push(-pop()); }
}

int -> int filter NegateHere implements Negate on cpu {
  work pop 1 push 1 { push(-pop() - 1); }
}

int -> int filter NegateThere implements Negate on gpu {
  work pop 1 push 1 { push(-pop() - 2); }
}

int -> int filter Copy {
  work pop 1 push 1 { push(pop()); }
}

int -> int filter CopyPairs implements Copy {
  work pop 2 push 2 { push(pop()); push(pop()); }
}

int -> int filter Total {
  int total;

  work pop 1 push 1 { total += pop(); push(total); }
}
