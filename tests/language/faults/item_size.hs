// arguments: -i 5
// fault: 12: sizes differ
// An item of another size than the stream's type has.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

int->int[2] filter Faulty {
  work pop 1 push 1 {
    int[2 + pop()] item;
    push(item);
  }
}

void->void pipeline Main {
  add Count;
  add Faulty;
  add int[2]->void filter {
    work pop 1 { println(pop()[0]); }
  }
}
