// arguments: -i 5
// fault: 12: peeks
// An item from before the firing cannot be peeked.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

int->int filter Faulty {
  work pop 1 push 1 {
    int at = pop();
    push(peek(at - 2));
  }
}

void->void pipeline Main {
  add Count;
  add Faulty;
  add int->void filter {
    work pop 1 { println(pop()); }
  }
}
