// arguments: -i 1
// fault: 8: out of range
// An index that the data chooses, in a forall.
void->void filter Main(int n = 40) {
  work {
    int[n] a;
    int[n] b;
    forall (i : b) b[i] = a[i * i % 41];
    println(b[0]);
  }
}
