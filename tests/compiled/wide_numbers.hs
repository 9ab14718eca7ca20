// long, ulong and double in lanes.
// input: ushort image
// output: pam

ulong scramble(ulong state) {
  state = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9;
  state = (state ^ (state >> 27)) * 0x94d049bb133111eb;
  return state ^ (state >> 31);
}

ushort fold(long value) {
  return (ushort)(value ^ (value >> 16) ^ (value >> 32) ^ (value >> 48));
}

ushort[][] -> ushort4[][] filter Wide {
  work pop 1 push 1 {
    auto src = clamped(pop());
    double total = 0;
    forall (y, x : src) total += (double)src[y][x] / 7;

    ushort4[src.height][src.width] dst;
    forall (y, x : dst) {
      ulong hash = scramble((ulong)src[y][x] + ((ulong)y << 40) + (ulong)x);
      long quotient = (long)hash / (src[y][x + 1] - 70000) + (long)hash % 1000000007;
      double root = sqrt((double)(hash >> 11)) * 0.1 + total;
      double huge = (double)(long)hash * (src[y - 1][x] / 9000);
      dst[y][x] = ushort4(fold((long)hash), fold(quotient), fold((long)(root * 1e8)),
                          (ushort)(fold((long)huge) + fold((long)(float)hash)));
    }
    push(dst);
  }
}
