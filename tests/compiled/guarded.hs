// Reads of plain arrays that only a guard keeps in range, and interiors with untouched borders.
// input: uchar image
// output: pam

uchar[][] -> uchar[][] filter Neighbours {
  work pop 1 push 1 {
    auto src = pop();
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      int sum = src[y][x];
      int count = 1;
      if (x > 0) {
        sum += src[y][x - 1];
        count++;
      }
      if (y + 1 < src.height && src[y + 1][x] > 10) {
        sum += src[y + 1][x];
        count++;
      }
      sum += x == src.width - 1 || y == 0 ? 0 : src[y - 1][x + 1] / 8;
      dst[y][x] = (uchar)(sum / count);
    }
    push(dst);
  }
}

uchar[][] -> uchar[][] filter InteriorByTest {
  work pop 1 push 1 {
    auto src = pop();
    auto dst = src;
    forall (y, x : dst)
      if (y >= 1 && x >= 1 && y < src.height - 1 && x < src.width - 1)
        dst[y][x] = (uchar)(5 * src[y][x] - src[y-1][x] - src[y+1][x] - src[y][x-1] - src[y][x+1]);
    push(dst);
  }
}

uchar[][] -> uchar[][] filter InteriorByRange {
  work pop 1 push 1 {
    auto src = pop();
    uchar[src.height][src.width] dst;
    forall (y : max(src.height - 2, 0), x : max(src.width - 2, 0))
      dst[y + 1][x + 1] = (uchar)(src[y][x] + src[y + 2][x + 2] - src[y + 1][x + 1]);
    push(dst);
  }
}

uchar[][] -> uchar[][] filter ClampByHand {
  work pop 1 push 1 {
    auto src = pop();
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      int above = src[max(y - 3, 0)][clamp(x + 2, 0, src.width - 1)];
      dst[y][x] = (uchar)(above - src[(y + 1) % src.height][(x + 5) % src.width]);
    }
    push(dst);
  }
}

uchar[][] -> uchar[][] pipeline Guarded {
  add Neighbours;
  add splitjoin {
    split duplicate;
    add InteriorByTest;
    add InteriorByRange;
    add ClampByHand;
    join roundrobin;
  }
}
