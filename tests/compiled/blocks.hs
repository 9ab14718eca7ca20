// Each iteration owns a block: a 4x4 transform in local arrays. Then a product of matrices.
// input: uchar image
// output: pfm

uchar[][] -> float[][] filter Hadamard {
  int[4][4] sign = {{1, 1, 1, 1}, {1, 1, -1, -1}, {1, -1, -1, 1}, {1, -1, 1, -1}};

  work pop 1 push 1 {
    auto src = clamped(pop());
    int rows = (src.height + 3) / 4;
    int columns = (src.width + 3) / 4;
    float[4 * rows][4 * columns] dst;
    forall (row : rows, column : columns) {
      int[4][4] half;
      for (int j = 0; j < 4; j++)
        for (int i = 0; i < 4; i++)
          for (int k = 0; k < 4; k++) half[j][i] += sign[i][k] * src[4 * row + j][4 * column + k];
      for (int j = 0; j < 4; j++)
        for (int i = 0; i < 4; i++) {
          int sum = 0;
          for (int k = 0; k < 4; k++) sum += sign[j][k] * half[k][i];
          dst[4 * row + j][4 * column + i] = sum / 48.0;
        }
    }
    push(dst);
  }
}

float[][] -> float[][] filter Gram {
  work pop 1 push 1 {
    auto a = pop();
    float[a.height][a.height] product;
    forall (j, i : product) {
      float sum = 0;
      for (int k = 0; k < a.width; k++) sum += a[j][k] * a[i][k];
      product[j][i] = sum;
    }
    push(product);
  }
}

uchar[][] -> float[][] pipeline Blocks {
  add Hadamard;
  add splitjoin {
    split duplicate;
    add Identity<float[][]>;
    add Gram;
    join roundrobin;
  }
}
