// arguments: -i 1
// A helper can resize its caller's array, and return one.
int[] squares(int n) {
  int[n] result;
  forall (i : result) result[i] = i * i;
  return result;
}

void fill(int[] a, int n) {
  a = squares(n);
}

void->void filter Main(int n = 3) {
  work {
    int[] a;
    fill(a, n);
    println(a.length + " " + a[n - 1]);
    println(squares(n + 2)[4]);
  }
}
