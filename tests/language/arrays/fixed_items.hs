// arguments: -i 2
// Fixed arrays travel as single items, with sizes from parameters.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

int->int[n] filter Gather(int n) {
  work pop n push 1 {
    int[n] block;
    for (int i = 0; i < n; i++) block[i] = pop();
    push(block);
  }
}

void->void pipeline Main {
  add Count;
  add Gather(3);
  add int[3]->void filter {
    work peek 2 pop 1 { println(peek(1)[2] + " " + pop()[0]); }
  }
}
