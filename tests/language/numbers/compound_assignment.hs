// arguments: -i 1
// Compound assignment and ++ wrap in the type of their target.
void->void filter Main(int n = 10) {
  work {
    uchar u = 250;
    u += n;
    println(u);
    u -= n;
    println(u);
    u *= n;
    println(u);
    char c = 127;
    c++;
    println(c);
    int v = 47;
    v %= n;
    v |= 8;
    v &= 13;
    v ^= 1;
    v <<= 2;
    println(v);
    float f = 0.5;
    println(f++);
    println(--f);
  }
}
