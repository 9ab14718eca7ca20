// Four lanes: premultiplying, compositing over a chequerboard, and lane-wise selection.
// input: uchar4 image
// output: pam

uchar4[][] -> uchar4[][] filter Premultiply {
  work pop 1 push 1 {
    auto image = pop();
    forall (y, x : image) {
      uchar4 p = image[y][x];
      uchar4 scaled = (uchar4)((p * p.a + 127) / 255);
      scaled.a = p.a;
      image[y][x] = scaled;
    }
    push(image);
  }
}

uchar4[][] -> uchar4[][] filter OverChequers {
  work pop 1 push 1 {
    auto src = pop();
    uchar4[src.height][src.width] dst;
    forall (y, x : dst) {
      int grey = (((x >> 3) ^ (y >> 3)) & 1) == 0 ? 204 : 102;
      int4 mixed = src[y][x] + grey * (255 - src[y][x].a) / 255;
      if (all(mixed > 128)) mixed = 255 - mixed;
      else if (any(mixed < 20)) mixed = mixed < 20 ? mixed * 9 : mixed;
      dst[y][x] = saturate<uchar4>(int4(mixed.b, mixed.g, mixed.r, mixed[x % 4]));
    }
    push(dst);
  }
}

uchar4[][] -> uchar4[][] pipeline Flatten {
  add Premultiply;
  add OverChequers;
}
