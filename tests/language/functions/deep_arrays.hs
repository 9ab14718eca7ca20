// arguments: -i 1
// Each of many nested calls has a large array of its own.
int deep(int n) {
  int[4000] large;
  large[n] = n;
  return n == 0 ? 0 : deep(n - 1) + large[n * n % 4000 == n ? n : 0];
}

void -> void filter Deep {
  work { println(deep(900)); }
}
