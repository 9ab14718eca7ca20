// arguments: -i 1
// Only the outermost forall reorders: one inside it, here in a helper, runs in index order.
float term(int i) { return (i * 7919 % 1009 - 500) / 7.0; }

float row_sum(int y, int w) {
  float sum = 0;
  forall (x : w) sum += term(y * w + x);
  return sum;
}

void->void filter Main(int h = 5, int w = 37) {
  work {
    float[h] sums;
    forall (y : h) sums[y] = row_sum(y, w);
    println(bits(sums[3]));
    println(bits(row_sum(3, w)));
    float total = 0;
    forall (y : h) {
      forall (x : w) total += term(y * w + x);
    }
    println(bits(total));
  }
}
