// arguments: -i 1
// Each kind of loop, with break and continue.
void->void filter Main(int n = 10) {
  work {
    int sum = 0;
    for (int i = 0; i < n; i++) {
      if (i % 2 == 0) continue;
      if (i > 7) break;
      sum += i;
    }
    println(sum);
    int steps = 0;
    int v = 27 + n - 10;
    while (v != 1) {
      v = v % 2 == 0 ? v / 2 : 3 * v + 1;
      steps++;
    }
    println(steps);
    int runs = 0;
    do {
      runs++;
      continue;
    } while (runs > n);
    println(runs);
    for (;;) {
      if (++runs == n) break;
    }
    println(runs);
  }
}
