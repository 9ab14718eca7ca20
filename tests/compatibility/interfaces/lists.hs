struct Spot {
  uchar kind;
  float[2] at;
}

// Pushes a size or a last number of each parameter.
void -> int filter Lists(int[] taps = {1, 2}, int[][] grid = {{3}}, int[][][] cube = {{{4}}},
                         short3[] colours, Spot spot) {
  work push 8 {
    push(taps[taps.length - 1]);
    push(grid.height);
    push(grid[1][0]);
    push(cube.length);
    push(cube[1][0][2]);
    push(colours[1].z);
    push(spot.kind);
    push((int)(spot.at[1] * 10));
  }
}
