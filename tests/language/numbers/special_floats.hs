// arguments: -i 1
// Infinities, NaN, signed zeros and subnormals.
void->void filter Main(float zero = 0) {
  work {
    float nan = zero / zero;
    println(1 / zero);
    println(-1 / zero);
    println(nan);
    println(-nan);
    println(nan == nan);
    println(nan != nan);
    println(-zero);
    float tiny = from_bits((uint)6) + zero;
    println(bits(tiny / 2));
    println(bits(sqrt(2 + zero)));
  }
}
