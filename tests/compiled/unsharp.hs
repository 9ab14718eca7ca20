// A splitjoin whose branches need different halos, joined by a pointwise filter.
// input: uchar3 image
// output: pam
// arguments: --amount 1.7 --threshold 3

T[][] -> T[][] filter Binomial<T>(int down, int across) {
  work pop 1 push 1 {
    auto src = clamped(pop());
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      ints<T> sum = src[y - down][x - across] + 2 * src[y][x] + src[y + down][x + across];
      dst[y][x] = (T)((sum + 2) >> 2);
    }
    push(dst);
  }
}

uchar3[][] -> uchar3[][] filter AddDetail(float amount, int threshold) {
  work pop 2 push 1 {
    auto sharp = pop();
    auto blurred = pop();
    uchar3[sharp.height][sharp.width] dst;
    forall (y, x : dst) {
      int3 detail = sharp[y][x] - blurred[y][x];
      dst[y][x] = abs(detail) < threshold ? sharp[y][x]
                                          : saturate<uchar3>(sharp[y][x] + amount * detail);
    }
    push(dst);
  }
}

uchar3[][] -> uchar3[][] pipeline Unsharp(float amount = 1, int threshold = 0) {
  add splitjoin {
    split duplicate;
    add Identity<uchar3[][]>;
    add pipeline {
      add Binomial(1, 0);
      add Binomial(0, 1);
      add Binomial(2, 2);
    }
    join roundrobin;
  }
  add AddDetail(amount, threshold);
}
