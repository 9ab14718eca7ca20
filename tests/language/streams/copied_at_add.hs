// arguments: -i 1
// Arguments and captured variables keep the values that they had at the add.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

T->void filter Show<T> {
  work pop 1 { println(pop()); }
}

int->int filter Append(int[1] digit) {
  work pop 1 push 1 { push(10 * pop() + digit[0]); }
}

void->void pipeline Main {
  int[1] digit = {1};
  add Count(9);
  add Append(digit);
  digit[0] = 2;
  add Append(digit);
  for (int k = 3; k < 5; k++) {
    add int->int filter {
      work pop 1 push 1 { push(100 * pop() + 10 * k + digit[0]); }
    }
    digit[0] = 7;
  }
  add Show;
}
