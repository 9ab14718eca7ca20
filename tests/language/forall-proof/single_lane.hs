// arguments: -i 1
// A loop that runs once keeps iterations apart as a longer one does.
void -> void filter Rows {
  work {
    int[3][2] rows;
    forall (y : 3, x : 2)
      for (int lane = 0; lane < 1; lane++) rows[y * 1 + lane][x] = 10 * y + x;
    println(rows[2][1]);
  }
}
