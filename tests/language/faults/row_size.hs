// arguments: -i 1
// fault: 8: sizes differ
// A row cannot be resized.
void->void filter Main(int n = 3) {
  work {
    int[2][2] a;
    int[n] row;
    a[0] = row;
    println(a[0][0]);
  }
}
