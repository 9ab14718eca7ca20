// arguments: -i 1
// With two indices it goes by rows, lane by lane, and a product is never fused into it.
float term(int i) { return (i * 7919 % 1009 - 500) / 7.0; }

void->void filter Main(int h = 5, int w = 37) {
  work {
    float squares = 0;
    float2 pair;
    forall (y : h, x : w) {
      float v = term(y * w + x);
      squares += v * v;
      pair += float2(v, 1);
    }
    println(bits(squares));
    println(bits(pair.x));
    println(pair.y);
  }
}
