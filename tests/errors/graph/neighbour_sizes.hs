int[n]->int[n] filter Pass(int n) {
  work pop 1 push 1 { push(pop()); }
}

int[3]->int[] pipeline Main {
  add Pass(3);
  add Pass(4);
}
