// arguments: -i 2 --gain 10
// An array's size may decide a rate while its elements depend on an option.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

T->void filter Show<T> {
  work pop 1 { println(pop()); }
}

int->int filter Dot(int[] k) {
  work pop k.length push 1 {
    int sum = 0;
    for (int j = 0; j < k.length; j++) sum += k[j] * pop();
    push(sum);
  }
}

void->void pipeline Main(int gain = 1) {
  int[3] k = {1, gain, 1};
  k[2] = gain * gain;
  add Count(1);
  add Dot(k);
  add Show;
}
