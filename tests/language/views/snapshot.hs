// arguments: -i 1
// A view keeps the values that its array had, so a forall may update the array from it.
void->void filter Main(int n = 4) {
  work {
    int[n] a;
    forall (i : a) a[i] = i + 1;
    auto before = wrapped(a);
    forall (i : a) a[i] = before[i - 1];
    println(a[0] + " " + a[1] + " " + a[2] + " " + a[3]);
    println(before[0]);
  }
}
