// arguments: -i 1
// fault: 6: too large
// More than 2^31 - 1 elements.
void->void filter Main(int n = 65536) {
  work {
    uchar[n][n / 2] a;
    a[1][1] = 1;
    println(a[n - 1][1]);
  }
}
