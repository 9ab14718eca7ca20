// Drops the leading zero bytes of integers, four at a time. A row of the result starts with a byte
// that holds each one's length less 1 in two bits. Their bytes follow, lowest first, then zeros.
// Sizes: 200..1000000

uint4[] -> uchar[][] filter ByteCompression {
  work pop 1 push 1 {
    auto groups = pop();
    uchar[groups.length][17] packed;
    forall (g : groups) {
      int used = 1, lengths = 0;
      for (int lane = 0; lane < 4; lane++) {
        uint value = groups[g][lane];
        int length = value < 0x100 ? 1 : value < 0x10000 ? 2 : value < 0x1000000 ? 3 : 4;
        for (int k = 0; k < length; k++) packed[g][used + k] = (uchar)(value >> (8 * k));
        used += length;
        lengths |= (length - 1) << (2 * lane);
      }
      packed[g][0] = (uchar)lengths;
    }
    push(packed);
  }
}
