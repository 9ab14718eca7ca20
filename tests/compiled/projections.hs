// Reductions to rows and to columns, in integers and in floats.
// input: uchar image
// output: pfm

uchar[][] -> float[][] filter Projections {
  work pop 1 push 2 {
    auto src = pop();
    int[src.height] row_sum;
    uchar[src.width] column_peak;
    forall (y, x : src) {
      row_sum[y] += src[y][x];
      column_peak[x] = max(column_peak[x], src[y][x]);
    }
    float[src.height][src.width] whole;
    forall (y, x : whole) whole[y][x] = row_sum[y] * 256 + column_peak[x];
    push(whole);

    float[src.height] row_light;
    float[src.width] column_light;
    forall (y, x : src) {
      row_light[y] += sqrt(src[y][x] / 7.0);
      column_light[x] += src[y][x] / 255.0;
    }
    float[src.height][src.width] light;
    forall (y, x : light) light[y][x] = row_light[y] - column_light[x];
    push(light);
  }
}
