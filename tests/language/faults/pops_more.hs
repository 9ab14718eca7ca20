// arguments: -i 5
// fault: 12: pops
// More pops than declared.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

int->int filter Faulty {
  work peek 2 pop 1 push 1 {
    int v = 0;
    for (int k = peek(0) / 2; k >= 0; k--) v += pop();
    push(v);
  }
}

void->void pipeline Main {
  add Count;
  add Faulty;
  add int->void filter {
    work pop 1 { println(pop()); }
  }
}
