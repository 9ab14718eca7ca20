// arguments: -i 1
// fault: 4: too deep
// Recursion has a limit.
int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }

void->void filter Main(int n = 5000) {
  work {
    println(depth(n));
  }
}
