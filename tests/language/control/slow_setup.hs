// arguments: -i 1
// These setups take too long for the compiler, so the program runs them when it starts.
static {
  int[2] parities;
  init { for (int k = 0; k < 1200001; k++) parities[k & 1]++; }
}

void -> void filter Main {
  int[3] counts;
  init {
    for (int k = 0; k < 1200001; k++) counts[k % 3]++;
    counts[2] = parities[0] - parities[1];
  }
  work { println("" + counts[0] + " " + counts[1] + " " + counts[2]); }
}
