// arguments: -i 1
// A float reduction into a data-dependent element runs in index order.
float term(int i) { return (i * 7919 % 1009 - 500) / 7.0; }

void->void filter Main(int n = 2500) {
  work {
    float[2] bins;
    forall (i : n) bins[i * i % 3] += term(i);
    println(bits(bins[0]));
    println(bits(bins[1]));
  }
}
