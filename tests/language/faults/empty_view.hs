// arguments: -i 1
// fault: 8: empty
// A view of an empty array has nothing to repeat.
void->void filter Main(int n = 0) {
  work {
    int[2][n] a;
    auto view = clamped(a);
    println(view[0][0]);
  }
}
