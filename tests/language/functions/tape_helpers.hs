// arguments: -i 2
// A helper that touches the tapes counts in its caller's rates.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

T->void filter Show<T> {
  work pop 1 { println(pop()); }
}

int->int filter Sums {
  int pair() pop 2 { return pop() + pop(); }
  void twice(int value) push 2 {
    push(value);
    push(-value);
  }

  work pop 4 push 2 { twice(pair() * pair()); }
}

void->void pipeline Main {
  add Count;
  add Sums;
  add Show;
}
