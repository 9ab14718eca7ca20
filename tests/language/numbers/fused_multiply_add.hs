// arguments: -i 1
// a is 1 + 2^-12, so a * a loses 2^-24 unless it is fused. Each result is scaled by 2^24.
void->void filter Main(float a = 1.000244140625, float c = 1.00048828125) {
  work {
    float scale = 16777216;
    println((a * a - c) * scale);
    println(((a * a) - c) * scale);
    println((c - a * a) * scale);
    println((a * a - c * 1) * scale);
    float s = -c;
    s += a * a;
    println(s * scale);
    s = c;
    s -= a * a;
    println(s * scale);
    println(fma(a, a, -c) * scale);
    float product = a * a;
    println((product - c) * scale);
  }
}
