// Dynamic programming: a serial loop over rows, with a forall along each.
// input: uchar image
// output: pam

uchar[][] -> ushort[][] filter CheapestPaths {
  work pop 1 push 1 {
    auto energy = pop();
    ushort[energy.height][energy.width] dst;
    ushort[energy.width] cost;
    for (int y = 0; y < energy.height; y++) {
      auto above = clamped(cost);
      forall (x : cost)
        cost[x] = (ushort)(energy[y][x] + min(above[x], min(above[x - 1], above[x + 1])));
      dst[y] = cost;
    }
    push(dst);
  }
}
