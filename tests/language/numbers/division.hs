// arguments: -i 1
// Division truncates, and a remainder has the sign of the dividend.
void->void filter Main(int a = 7, int b = 2) {
  work {
    println(a / b);
    println(-a / b);
    println(a / -b);
    println(-a % b);
    println(a % -b);
    println((uint)(-a) / (uint)b);
    println((ulong)(-a) / (ulong)b);
    println((ulong)(-a) % (ulong)10);
  }
}
