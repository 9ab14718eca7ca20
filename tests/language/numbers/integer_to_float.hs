// arguments: -i 1
// An integer rounds once on its way to float. Through double, the first would give 2^60.
void->void filter Main(long near = 1152921573326323713, int odd = 16777217) {
  work {
    println((float)near);
    println((float)odd);
    println((float)(odd + 2));
    println((float)(ulong)(-odd));
  }
}
