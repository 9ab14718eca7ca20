// arguments: -i 1 --n 6 --stop 2
// Sizes, initialisers and init may depend on options, through helpers and early exits.
void->void filter Main(int n = 2, int stop = 100) {
  int[n] table;
  int[4] known = {1, 2, 3, 4};
  int[4] cut;
  int calls;

  void fill(int[] a) {
    for (int i = 0; i < a.length; i++) a[i] = known[i % 4] * 10;
    calls++;
  }

  init {
    fill(table);
    for (int i = 0; i < 4; i++) {
      if (i == stop) break;
      cut[i] = 7;
    }
  }

  work {
    println(table.length + " " + table[n - 1] + " " + calls);
    println(cut[1] + " " + cut[2] + " " + known[3]);
  }
}
