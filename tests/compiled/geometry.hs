// Flips, a transpose, a quarter turn that scatters, and a crop. None loses what the crop keeps.
// input: uchar3 image
// output: pam
// arguments: --margin 2

T[][] -> T[][] filter FlipRows<T> {
  work pop 1 push 1 {
    auto src = pop();
    T[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = src[src.height - 1 - y][x];
    push(dst);
  }
}

T[][] -> T[][] filter FlipColumns<T> {
  work pop 1 push 1 {
    auto src = pop();
    T[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = src[y][src.width - 1 - x];
    push(dst);
  }
}

T[][] -> T[][] filter Transpose<T> {
  work pop 1 push 1 {
    auto src = pop();
    T[src.width][src.height] dst;
    forall (y, x : dst) dst[y][x] = src[x][y];
    push(dst);
  }
}

T[][] -> T[][] filter QuarterTurn<T> {
  work pop 1 push 1 {
    auto src = pop();
    T[src.width][src.height] dst;
    int last = src.height - 1;
    forall (y, x : src) dst[x][last - y] = src[y][x];
    push(dst);
  }
}

T[][] -> T[][] filter Crop<T>(int margin) {
  work pop 1 push 1 {
    auto src = pop();
    int top = min(margin, (src.height - 1) / 2);
    int left = min(margin, (src.width - 1) / 2);
    T[src.height - 2 * top][src.width - 2 * left] dst;
    forall (y, x : dst) dst[y][x] = src[y + top][x + left];
    push(dst);
  }
}

uchar3[][] -> uchar3[][] pipeline Geometry(int margin = 0) {
  add FlipRows;
  add splitjoin {
    split duplicate;
    add pipeline {
      add FlipColumns;
      add Crop(margin);
    }
    add Transpose;
    add QuarterTurn;
    join roundrobin;
  }
}
