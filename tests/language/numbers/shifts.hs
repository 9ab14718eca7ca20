// arguments: -i 1
// Shift counts are masked, and >> is arithmetic on signed types only.
void->void filter Main(int n = 33) {
  work {
    println(1 << n);
    println(-16 >> n);
    println(1 << -n);
    println((long)1 << n);
    println((long)1 << (n + 32));
    println((uint)(-16) >> n);
    uchar small = 200;
    println(small << (n - 25));
  }
}
