// arguments: -i 1
// Integers wrap. The operands are options, so that nothing folds at compile time.
void->void filter Main(int most = 2147483647, int one = 1) {
  work {
    int least = most + one;
    println(least);
    println(least - one);
    println(most * 2);
    println(-least);
    println(abs(least));
    println(least / -one);
    println(least % -one);
    long wide = 9223372036854775807;
    println(wide + one);
    println((wide + one) / -one);
    uint none = 0;
    println(none - (uint)one);
  }
}
