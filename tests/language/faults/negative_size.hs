// arguments: -i 1
// fault: 6: negative size
// A negative size.
void->void filter Main(int n = -1) {
  work {
    int[2][n] a;
    println(a.width);
  }
}
