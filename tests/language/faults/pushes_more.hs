// arguments: -i 5
// fault: 11: pushes
// More pushes than declared.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

int->int filter Faulty {
  work pop 1 push 1 {
    for (int k = pop() / 2; k >= 0; k--) push(k);
  }
}

void->void pipeline Main {
  add Count;
  add Faulty;
  add int->void filter {
    work pop 1 { println(pop()); }
  }
}
