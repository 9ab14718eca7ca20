// arguments: -i 1
struct Pair {
  int[] left;
  int[] right;
}

void twice(int[] dst, int[] src) {
  forall (i : dst) dst[i] = 2 * src[i];
}

void reverse(int[] dst, int[] src) {
  forall (i : dst) dst[i] = src[src.length - 1 - i];
}

void -> void filter Aliases {
  work {
    int[3] a = {1, 2, 3};
    twice(a, a);
    println(a[0] + " " + a[2]);

    int[2][3] rows = {{1, 2, 3}, {4, 5, 6}};
    for (int y = 1; y < 2; y++) reverse(rows[y], rows[y - 1]);
    println(rows[1][0] + " " + rows[1][2]);

    Pair pair;
    pair.left = a;
    pair.right = a;
    reverse(pair.left, pair.right);
    println(pair.left[0] + " " + pair.left[2]);

    auto old = wrapped(a);
    forall (i : a) a[i] = old[i + 1] + a.length;
    println(a[0] + " " + a[2]);
  }
}
