// A ring of frames whose length is an option, read by a forall at an index that varies.
// input: yuv video
// output: raw
// arguments: --depth 1
// arguments: --depth 4

yuv -> uchar[][] filter Echoes(int depth = 3) {
  yuv[depth] ring;
  int count;
  work pop 1 push 1 {
    yuv frame = pop();
    if (count == 0) for (int i = 0; i < depth; i++) ring[i] = frame;
    ring[count++ % depth] = frame;
    uchar[frame.y.height][frame.y.width] dst;
    forall (y, x : dst) {
      int sum = ring[(x + y) % depth].u[y / 2][x / 2];
      for (int i = 0; i < depth; i++) sum += ring[i].y[y][x];
      dst[y][x] = (uchar)sum;
    }
    push(dst);
  }
}
