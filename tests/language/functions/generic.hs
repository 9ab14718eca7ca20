// arguments: -i 1
// A generic function has an instance for each type.
T half<T>(T value) { return value / 2; }

void->void filter Main(int n = 7) {
  work {
    println(half(n));
    println(half((float)n));
    println(half(int2(n, 20)).y);
  }
}
