// arguments: -i 1
// fault: 7: out of range
// An index past the end.
void->void filter Main(int k = 3) {
  work {
    int[3] a;
    println(a[k]);
  }
}
