// arguments: -i 1
// None of these subscripts is certain to go out of range, and none does.
void -> void filter Guarded(boolean shifts = false) {
  work {
    int[4] a = {1, 2, 4, 8};
    int[4] b;
    forall (i : a) b[i] = i > 0 ? a[i - 1] : 0;
    forall (i : a) if (i < 3 && a[i + 1] > 2) b[i] += 10;
    forall (i : a) {
      if (i == 0) continue;
      b[i] += a[i - 1];
    }
    forall (i : a.length - 1) b[i] += a[i + 1];
    forall (i : a) for (int k = 0; k < i; k++) b[i] += a[i - 1];
    forall (i : a) forall (k : i) b[i] += a[i - 1];
    forall (i : a) {
      for (int k = 0; k < 4; k++) {
        if (i + k > 3) break;
        b[i] += a[i + k];
      }
    }
    if (shifts) forall (i : a) b[i] = a[i - 1];
    println(b[0] + " " + b[1] + " " + b[2] + " " + b[3]);
  }
}
