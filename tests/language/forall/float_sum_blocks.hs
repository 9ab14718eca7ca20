// arguments: -i 1
// With one index, a float sum goes by blocks of 1024, each in 16 strands.
float term(int i) { return (i * 7919 % 1009 - 500) / 7.0; }

void->void filter Main(int n = 2500) {
  work {
    float sum = 0.1;
    forall (i : n) sum += term(i);
    println(bits(sum));
  }
}
