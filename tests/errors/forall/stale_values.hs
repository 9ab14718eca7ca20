// What was true of a variable once is not true after it changes.
void -> int[] filter Stale(int size = 4) {
  int gap;

  void narrow() { gap = 1; }

  work push 1 {
    int[99] a, b, c, d;
    int offset = size;
    for (int pass = 0; pass < 2; pass++) {
      forall (i : size) a[i] = a[i + offset];
      offset = 1;
    }
    gap = size;
    narrow();
    forall (i : size) b[i] = b[i + gap];
    forall (i : size) {
      for (int j = 0; j < 2; j++) {
        j += size;
        c[2 * i + j] = j + c[2 * i];
      }
    }
    forall (i : size) {
      int at = 4 * i;
      while (at < 50) d[at++] = i;
    }
    push(a);
  }
}
