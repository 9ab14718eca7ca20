// arguments: -i 1
// Direct and mutual recursion, and a depth within the limit.
int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
boolean is_even(int n) { return n == 0 || is_odd(n - 1); }
boolean is_odd(int n) { return n != 0 && is_even(n - 1); }

int triangle(int n) {
  if (n == 0) return 0;
  return n + triangle(n - 1);
}

void->void filter Main(int n = 15) {
  work {
    println(fibonacci(n));
    println(is_even(n));
    println(triangle(60 * n));
  }
}
