// input: uchar image
// output: pam
// Tables of each size and width that shuffles look up, in lanes of each width, and histograms that
// count in several copies.

uchar[][] -> ushort[][] filter LookUps {
  uchar[256] bytes;
  char[40] signed_bytes;
  ushort[256] shorts;
  short[100] few_shorts;
  float[128] floats;
  int[3][21] rows;

  init {
    for (int v = 0; v < 256; v++) {
      bytes[v] = (uchar)((v * v + 7 * v) >> 1);
      signed_bytes[v % 40] = (char)(v * 37);
      shorts[v] = (ushort)(v * 40503);
      few_shorts[v % 100] = (short)(v * 3001);
      floats[v % 128] = v * 0.37;
      rows[v % 3][v % 21] = v * v * v;
    }
  }

  work pop 1 push 1 {
    auto src = pop();
    int[256] count;
    uint[3][7] weighed;
    forall (y, x : src) {
      count[src[y][x]] += 1;
      if (src[y][x] > 30) weighed[y % 3][src[y][x] % 7] += (uint)x;
    }

    // Each of these is read twice, so that it stays a stage with lanes of its own width.
    uchar[src.height][src.width] narrow;
    forall (y, x : narrow) narrow[y][x] = (uchar)(bytes[src[y][x]] ^ signed_bytes[src[y][x] >> 3]);
    ushort[src.height][src.width] middle;
    forall (y, x : middle) {
      uchar v = narrow[y][x];
      middle[y][x] = (ushort)(shorts[v] + (few_shorts[min(v, 99)] >> 2) + 3 * bytes[v]);
    }
    ushort[src.height][src.width] dst;
    forall (y, x : dst) {
      int v = middle[y][x] ^ clamped(middle)[y - 1][x] ^ clamped(narrow)[y + 1][x];
      float sum = floats[v & 127] * 3 + floats[v >> 11] + signed_bytes[v % 40] + bytes[v >> 8];
      dst[y][x] = (ushort)((int)sum + rows[y % 3][v % 21] + shorts[v & 63] + count[v & 255] +
                           (int)weighed[v % 3][x % 7]);
    }
    push(dst);
  }
}
