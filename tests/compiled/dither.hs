// Serial work on pixels between two parallel filters: error diffusion.
// input: uchar image
// output: pam

uchar[][] -> short[][] filter Widen {
  work pop 1 push 1 {
    auto src = pop();
    short[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = (short)(16 * src[y][x]);
    push(dst);
  }
}

short[][] -> short[][] filter FloydSteinberg {
  work pop 1 push 1 {
    auto image = pop();
    for (int y = 0; y < image.height; y++)
      for (int x = 0; x < image.width; x++) {
        int error = image[y][x] - (image[y][x] < 2048 ? 0 : 4080);
        image[y][x] -= error;
        if (x + 1 < image.width) image[y][x + 1] += error * 7 / 16;
        if (y + 1 == image.height) continue;
        if (x > 0) image[y + 1][x - 1] += error * 3 / 16;
        image[y + 1][x] += error * 5 / 16;
        if (x + 1 < image.width) image[y + 1][x + 1] += error / 16;
      }
    push(image);
  }
}

short[][] -> uchar[][] filter PackBits {
  work pop 1 push 1 {
    auto src = padded(pop(), 0);
    uchar[src.height][(src.width + 7) / 8] dst;
    forall (y, x : dst)
      for (int k = 0; k < 8; k++)
        if (src[y][8 * x + k] > 0) dst[y][x] |= 128 >> k;
    push(dst);
  }
}

uchar[][] -> uchar[][] pipeline Dither {
  add Widen;
  add FloydSteinberg;
  add PackBits;
}
