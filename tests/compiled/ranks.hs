// Arrays of rank 3 and 1, on channels too, and nested foralls.
// input: uchar3 image
// output: pfm

uchar3[][] -> float[][][] filter ToPlanar {
  work pop 1 push 1 {
    auto src = pop();
    float[3][src.height][src.width] planes;
    forall (c, y, x : planes) planes[c][y][x] = src[y][x][c] / 255.0 - 0.4;
    push(planes);
  }
}

float[][][] -> float[][][] filter Convolve(int outputs) {
  float[outputs][3][3] weight;

  init {
    for (int k = 0; k < outputs * 9; k++) weight[k / 9][k / 3 % 3][k % 3] = sin(k);
  }

  work pop 1 push 1 {
    auto src = padded(pop(), 0);
    float[outputs][src.height][src.width] dst;
    forall (o : outputs)
      forall (y : src.height, x : src.width) {
        float sum = 0.1 * o;
        for (int c = 0; c < src.length; c++)
          for (int k = 0; k < 3; k++) sum += weight[o][c][k] * src[c][y + k - 1][x - k + 1];
        dst[o][y][x] = max(sum, 0.1 * sum);
      }
    push(dst);
  }
}

float[][][] -> float[] filter Flatten {
  work pop 1 push 1 {
    auto src = pop();
    int area = src.height * src.width;
    float[src.length * area] flat;
    forall (i : flat) flat[i] = src[i / area][i % area / src.width][i % src.width];
    push(flat);
  }
}

float[] -> float[][] filter Slopes {
  work pop 1 push 1 {
    auto src = wrapped(pop());
    float[src.length] slope;
    forall (i : slope) slope[i] = src[i + 1] - src[i - 2];
    float[1][src.length] dst;
    dst[0] = slope;
    push(dst);
  }
}

uchar3[][] -> float[][] pipeline Ranks {
  add ToPlanar;
  add Convolve(2);
  add Flatten;
  add Slopes;
}
