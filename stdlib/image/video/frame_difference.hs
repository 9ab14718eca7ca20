import "history.hs";

// Shows what moves, as the absolute difference between each frame and the one before. The first
// frame, and the first after a change of size, give black. Alpha stays as it is.
T[][] -> T[][] filter FrameDifference<T> {
  T[][] previous;

  work pop 1 push 1 {
    auto src = pop();
    if (!history_fits_(previous, src)) previous = src;
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      T pixel = (T)abs(src[y][x] - previous[y][x]);
      if (lanes<T> == 4) pixel[3] = src[y][x][3];
      dst[y][x] = pixel;
    }
    previous = src;
    push(dst);
  }
}
