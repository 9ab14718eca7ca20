// Matrices, each of which is one item.

// Multiplies each pair of matrices. The first has as many columns as the second has rows, or else
// the run faults. With --fast-math and a BLAS, as by -lopenblas, that is used where it is faster.
float[][] -> float[][] filter MatrixProduct {
  work pop 2 push 1 {
    auto left = pop();
    push(matrix_product_(left, pop()));
  }
}

float[][] matrix_product_(float[][] left, float[][] right) {
  float[left.height][right.width] product;
  forall (i, j : product) {
    float sum = 0;
    for (int k = 0; k < max(left.width, right.height); k++) sum += left[i][k] * right[k][j];
    product[i][j] = sum;
  }
  return product;
}

native Blas_ {
  void cblas_sgemm(int order, int left_form, int right_form, int rows, int columns, int depth,
                   float scale, float[][] left, int left_pitch, float[][] right, int right_pitch,
                   float kept, float[][] product, int product_pitch);
}

// A BLAS sums in an order of its own.
float[][] -> float[][] filter MatrixProductBlas approximates MatrixProduct {
  work pop 2 push 1 {
    int row_major = 101;
    int untransposed = 111;
    auto left = pop();
    auto right = pop();
    if (left.width != right.height || left.width == 0 || right.width == 0) {
      push(matrix_product_(left, right));
    } else {
      float[left.height][right.width] product;
      Blas_.cblas_sgemm(row_major, untransposed, untransposed, left.height, right.width, left.width,
                        1, left, left.width, right, right.width, 0, product, right.width);
      push(product);
    }
  }
}
