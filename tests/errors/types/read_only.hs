static { int LIMIT = 3; }

int -> int filter Scale(int k, int[2] pair) {
  work pop 1 push 1 {
    k = 2;
    pair[0]++;
    LIMIT += 1;
    forall (i : 4) i = 0;
    pop() = 1;
    push(k);
  }
}

int -> int pipeline Main {
  int count = 0;
  add int -> int filter { work pop 1 push 1 { push(pop() + count++); } }
}
