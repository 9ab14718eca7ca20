// arguments: -i 1
// fault: 7: out of range
// An index is checked in its own dimension, not only against the whole array.
void->void filter Main(int k = -1) {
  work {
    int[3][3] a;
    a[1][k] = 1;
    println(a[0][2]);
  }
}
