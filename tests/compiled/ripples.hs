// State that is read through a stencil, so that devices must trade its halos between frames.
// input: uchar video
// output: pfm

uchar[][] -> float[][] stateful filter Ripples {
  float[][] now;
  float[][] before;
  int frame;

  work pop 1 push 1 {
    auto src = pop();
    if (now.height != src.height || now.width != src.width) {
      float[src.height][src.width] calm;
      now = calm;
      before = calm;
    }
    auto around = padded(now, 0);
    float[src.height][src.width] next;
    forall (y, x : next) {
      float mean = (around[y-1][x] + around[y+1][x] + around[y][x-1] + around[y][x+1]) / 2;
      next[y][x] = 0.95 * (mean - before[y][x]) + (frame % 3 == 0 ? src[y][x] / 255.0 : 0);
    }
    before = now;
    now = next;
    frame++;
    push(next);
  }
}
