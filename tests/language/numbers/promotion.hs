// arguments: -i 1
// Mixed operands convert as in C.
void->void filter Main(uchar a = 200, char b = -100, uint big = 4000000000) {
  work {
    println(a + a);
    println(a * b);
    println(-a);
    println(~a);
    println(b < big);
    println((long)b < big);
    println(big + big);
    println(a / 3.0);
  }
}
