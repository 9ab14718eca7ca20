// arguments: -i 3
// Items on one channel may differ in size, and a pushed array is a copy.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

void->void pipeline Main {
  add Count;
  add int->int[][] filter {
    work pop 1 push 2 {
      int n = pop();
      int[n][n + 1] a;
      forall (y, x : a) a[y][x] = 1;
      push(a);
      forall (y, x : a) a[y][x] += x;
      push(a);
    }
  }
  add int[][]->void filter {
    work pop 1 {
      auto a = pop();
      int sum = 0;
      forall (y, x : a) sum += a[y][x];
      println(a.height + "x" + a.width + " " + sum);
    }
  }
}
