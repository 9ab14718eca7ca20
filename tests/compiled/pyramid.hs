// A recursive composite: detail is boosted at each level of a Laplacian pyramid.
// input: float image
// output: pfm

float[][] -> float[][] filter Reduce {
  float[3] weight = {0.25, 0.5, 0.25};

  work pop 1 push 1 {
    auto src = mirrored(pop());
    float[(src.height + 1) / 2][(src.width + 1) / 2] dst;
    forall (y, x : dst)
      for (int j = 0; j < 3; j++)
        for (int i = 0; i < 3; i++)
          dst[y][x] += weight[j] * weight[i] * src[2 * y + j - 1][2 * x + i - 1];
    push(dst);
  }
}

float[][] -> float[][] filter Boost(float gain) {
  work pop 2 push 1 {
    auto fine = pop();
    auto coarse = clamped(pop());
    float[fine.height][fine.width] dst;
    forall (y, x : dst) {
      float base = (coarse[y / 2][x / 2] + coarse[(y + 1) / 2][(x + 1) / 2]) / 2;
      dst[y][x] = base + gain * (fine[y][x] - base);
    }
    push(dst);
  }
}

float[][] -> float[][] pipeline Level(int depth) {
  add splitjoin {
    split duplicate;
    add Identity<float[][]>;
    add pipeline {
      add Reduce;
      if (depth > 1) add Level(depth - 1);
    }
    join roundrobin;
  }
  add Boost(1 + 0.2 * depth);
}

float[][] -> float[][] pipeline Pyramid {
  add Level(3);
}
