void shift(int[] dst, int[] src) {
  forall (i : dst.length - 1) dst[i] = src[i + 1];
}

void shift_twice(int[] dst, int[] src) {
  shift(dst, src);
  shift(dst, src);
}

void count(int[] bins, int[] values) {
  forall (i : values) bins[values[i]] += 1;
}

int[][] -> int[][] filter Aliases(int row = 1) {
  int[8] table;

  void reverse_table(int[] dst) {
    forall (i : 8) dst[i] = table[7 - i];
  }

  work pop 1 push 1 {
    auto image = pop();
    int[8] a, b;
    shift_twice(a, a);
    count(b, b);
    reverse_table(table);
    shift(image[0], image[row]);
    push(image);
  }
}
