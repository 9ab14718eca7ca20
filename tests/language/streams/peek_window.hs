// arguments: -i 3
// Initialisation fills the window, so three steady states give three items.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

T->void filter Show<T> {
  work pop 1 { println(pop()); }
}

int->int filter Dot(int n, int[n] k) {
  work peek n pop 1 push 1 {
    int sum = 0;
    for (int j = 0; j < n; j++) sum += k[j] * peek(j);
    push(sum);
    pop();
  }
}

void->void pipeline Main {
  int[3] k = {1, 10, 100};
  add Count(1);
  add Dot(3, k);
  add Show;
}
