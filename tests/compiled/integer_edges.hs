// Division and shifts by variables, wrapping, and ranges that only just fit or miss a narrow lane.
// input: uchar image
// output: pam
// arguments: --divisor 7 --shift 3
// arguments: --divisor -1 --shift 37

uchar[][] -> ushort4[][] filter Variable(int divisor, int shift) {
  work pop 1 push 1 {
    auto src = clamped(pop());
    ushort4[src.height][src.width] dst;
    forall (y, x : dst) {
      int a = src[y][x] - 128;
      int b = src[y][x + 1] - 128;
      int big = a << 24;
      int quotients = big / divisor / 251 + a % divisor + (b != 0 ? big / b + 1000 % b : 5);
      int shifts = (big >> b) + (a << shift) + (int)((uint)big >> shift) + (1 << a) / 3;
      uint positive = (uint)big / (uint)(b | 1) + (uint)a % 1000;
      int constants = a / 4 + 16 * (a % 8) + (a * b) / 255 + (a * b) % -7 + (a >> 2);
      dst[y][x] = (ushort4)(int4(quotients, shifts, (int)positive, constants) % 65521);
    }
    push(dst);
  }
}

uchar[][] -> ushort4[][] filter Narrow {
  work pop 1 push 2 {
    auto src = clamped(pop());
    ushort4[src.height][src.width] first, second;
    forall (y, x : src) {
      uchar a = src[y][x];
      uchar b = src[y + 1][x];
      first[y][x].x = (ushort)((a * 257 + b / 255) >> 1);
      first[y][x].y = (ushort)((a * b + 255 * (255 - b) + 128) / 255);
      first[y][x].z = (ushort)((a * 129 - b * 129) >> 3);
      first[y][x].w = (ushort)((char)a * (char)b / 3 + abs((char)a));
      second[y][x].x = (ushort)(saturate<char>(a - b) + 256 * saturate<uchar>(a + b));
      second[y][x].y = (ushort)saturate<short>((a - 128) * 300);
      second[y][x].z = (ushort)((a + b > 255 ? 1 : 0) + (a - b < -1 ? 2 : 0) + (uchar)(~a) * 4);
      second[y][x].w = (ushort)((uchar)(a * 1.7 - 60) + 256 * saturate<uchar>((a + b) * 0.5));
    }
    push(first);
    push(second);
  }
}

uchar[][] -> ushort4[][] splitjoin Integers(int divisor = 1, int shift = 0) {
  split duplicate;
  add Variable(divisor, shift);
  add Narrow;
  join roundrobin(1, 2);
}
