// Plain StreamIt on bytes: base64, a table of constants, and a peek at a place the data chooses.
// input: uchar signal
// output: raw

uchar -> uchar filter Base64 {
  uchar letter(int code) {
    if (code < 26) return (uchar)(65 + code);
    if (code < 52) return (uchar)(97 + code - 26);
    return (uchar)(code < 62 ? 48 + code - 52 : code == 62 ? 43 : 47);
  }

  work pop 3 push 4 {
    int word = (pop() << 16) | (pop() << 8) | pop();
    for (int shift = 18; shift >= 0; shift -= 6) push(letter((word >> shift) & 63));
  }
}

uchar -> uchar filter Indirect {
  work peek 9 pop 1 push 1 {
    int distance = pop() % 8;
    push((uchar)(peek(distance) + distance));
  }
}

uchar -> uint filter Crc(int length) {
  uint[256] table;

  init {
    for (int k = 0; k < 256; k++) {
      uint entry = (uint)k;
      for (int step = 0; step < 8; step++) entry = (entry >> 1) ^ ((entry & 1) * 0xedb88320);
      table[k] = entry;
    }
  }

  work pop length push 1 {
    uint crc = 0xffffffff;
    for (int k = 0; k < length; k++) crc = table[(int)((crc ^ pop()) & 255)] ^ (crc >> 8);
    push(~crc);
  }
}

uchar -> uint pipeline Bytes {
  add Base64;
  add Indirect;
  add Crc(5);
}
