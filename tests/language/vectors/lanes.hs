// arguments: -i 1
// Lanes by name and by index, and arithmetic with broadcast scalars.
void->void filter Main(int k = 2) {
  work {
    int4 v = int4(1, 2, 3, 4);
    v.x = 10;
    v[k] += 5;
    int4 w = v * k + 1;
    println(w.r + " " + w.g + " " + w.b + " " + w.a);
    println(w[k + 1]);
    float2 zero;
    println(zero.y);
    auto mixed = w / 2.0;
    println(mixed.z);
  }
}
