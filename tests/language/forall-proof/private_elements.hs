// arguments: -i 1
// Each loop's subscripts need a different argument to be proved private.
void show(int[] values) {
  for (int k = 0; k < values.length; k++) print(values[k] + " ");
  println();
}

int at(int y, int x, int w) { return y * w + x; }

void -> void filter Private(int w = 3, int factor = 2) {
  work {
    int[2 * w] flat;
    forall (y : 2, x : w) flat[at(y, x, w)] = 10 * y + x;
    show(flat);

    forall (i : w) flat[i] += flat[i + w];
    show(flat);

    int n = 2 * w - 1;
    forall (i : n / 2) {
      int kept = flat[i];
      flat[i] = flat[n - 1 - i];
      flat[n - 1 - i] = kept;
    }
    show(flat);

    forall (x : w) for (int y = 0; y < 2; y++) flat[y * w + x] = x - y;
    show(flat);

    forall (i : flat) {
      if (i >= w) continue;
      flat[i + w] = flat[i];
    }
    show(flat);

    int[w * factor] wide;
    forall (x : w) for (int j = 0; j < factor; j++) wide[x * factor + j] = x;
    show(wide);

    forall (x : w) wide[x * factor] = 7;
    show(wide);

    forall (first : factor) for (int k = first; k < wide.length; k += factor) wide[k] += first;
    show(wide);

    forall (x : w) {
      int j = 0;
      while (j < factor) {
        wide[x * factor + j] -= j;
        j++;
      }
    }
    show(wide);

    forall (x : wide) wide[factor > 1 ? wide.length - 1 - x : x] = x;
    show(wide);

    boolean backwards = w < 2;
    forall (x : wide) {
      if (backwards) wide[wide.length - 1 - x] = x;
      else wide[x] *= 2;
    }
    show(wide);

    int[4][4] grid;
    forall (y : 2, x : 2) {
      int row = 2 * y;
      forall (j : 2, i : 2) grid[row + j][(x << 1) + i] = row + x;
    }
    show(grid[1]);
    show(grid[2]);

    forall (i : 16) grid[i / 4][i % 4] = i;
    show(grid[1]);

    forall (y : 2) grid[3 - y] = grid[y];
    show(grid[3]);
  }
}
