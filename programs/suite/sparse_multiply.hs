// A sparse matrix times the item. The matrix has 256 compressed rows of 1 to 16 random entries,
// which repeat down its diagonal. Columns past the end wrap around.
// Sizes: 32..600000

float[] -> float[] filter SparseMultiply {
  int[257] row_start;
  int[256 * 16] offset;  // of an entry's column from the diagonal
  float[256 * 16] value;

  init {
    for (int row = 0; row < 256; row++) {
      row_start[row + 1] = row_start[row] + 1 + (int)(16 * random());
      for (int k = row_start[row]; k < row_start[row + 1]; k++) {
        offset[k] = (int)(65536 * random());
        value[k] = random() - 0.5;
      }
    }
  }

  work pop 1 push 1 {
    auto vector = wrapped(pop());
    float[vector.length] product;
    forall (i : product) {
      int row = i % 256;
      float sum = 0;
      for (int k = row_start[row]; k < row_start[row + 1]; k++) {
        sum += value[k] * vector[i + offset[k]];
      }
      product[i] = sum;
    }
    push(product);
  }
}
