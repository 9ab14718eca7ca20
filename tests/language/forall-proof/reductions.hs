// arguments: -i 1
struct Range {
  int low;
  int high;
}

void bump(int[] bins, int value) { bins[value % 3]++; }

void bump_twice(int[] bins, int value) {
  bump(bins, value);
  bump(bins, value + 1);
}

void accumulate(int[] sums, int[] row) {
  forall (x : sums) sums[x] += row[x];
}

void -> void filter Reductions {
  work {
    int sum, down, chained, product = 1;
    uchar wrapped_sum;
    boolean found;
    int3 lanes_sum;
    Range range;
    range.low = 100;
    forall (i : 10) {
      sum = i + sum;
      down -= i;
      chained = chained + i - 1;
      product *= i % 2 + 1;
      wrapped_sum += 100;
      found |= i == 7;
      lanes_sum.y += i;
      lanes_sum[i % 3]++;
      range.low = min(range.low, i + 3);
      range.high = max(2 * i, range.high);
    }
    println(sum + " " + down + " " + chained + " " + product + " " + wrapped_sum + " " + found);
    println(lanes_sum.x + " " + lanes_sum.y + " " + lanes_sum.z);
    println(range.low + " " + range.high);

    int[3] bins;
    forall (i : 10) bump_twice(bins, i);
    bump(bins, 2);
    println(bins[0] + " " + bins[1] + " " + bins[2]);

    int[2][3] table = {{1, 2, 3}, {10, 20, 30}};
    int[3] columns;
    int[2] rows;
    forall (y : 2) accumulate(columns, table[y]);
    forall (y, x : table) rows[y] += table[y][x];
    forall (y : 2) {
      forall (x : 3) rows[y] += x;
      rows[y] *= 2;
    }
    println(columns[0] + " " + columns[1] + " " + columns[2] + " " + rows[0] + " " + rows[1]);
  }
}
