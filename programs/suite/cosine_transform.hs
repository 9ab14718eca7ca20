// The two-dimensional cosine transform (DCT-II) by its definition, with the result transposed.
// Its second heavy pass needs the whole result of the first.
// Sizes: 4x4..256x256

float[][] -> float[][] filter TransformRows {
  work pop 1 push 1 {
    auto src = pop();
    float[src.height][src.width] dst;
    forall (y, k : dst) {
      float frequency = pi * k / src.width;
      float sum = 0;
      for (int x = 0; x < src.width; x++) sum += src[y][x] * cos(frequency * (x + 0.5));
      dst[y][k] = 2 * sum;
    }
    push(dst);
  }
}

float[][] -> float[][] filter Transpose {
  work pop 1 push 1 {
    auto src = pop();
    float[src.width][src.height] dst;
    forall (y, x : dst) dst[y][x] = src[x][y];
    push(dst);
  }
}

float[][] -> float[][] pipeline CosineTransform {
  add TransformRows;
  add Transpose;
  add TransformRows;
}
