// arguments: -i 1
// A cast from a float truncates and clamps, and NaN gives 0.
void->void filter Main(float f = 2.9, float zero = 0) {
  work {
    println((int)f);
    println((int)(-f));
    println((uchar)(f * 100));
    println((uchar)(-f));
    println((char)(f * -100));
    println((int)(f * 1e10));
    println((int)(f * -1e10));
    println((uint)(f * 1e10));
    println((long)(f / zero));
    println((ulong)(f / zero));
    println((int)(zero / zero));
    println((long)(zero / zero));
  }
}
