// Squares a matrix, takes the symmetric part, and squares that. The middle step is light and reads
// all of its input, so wherever it would be fastest alone, it belongs with its heavy neighbours.
// If the item is not square, the result has its shorter side.
// Sizes: 12x12..576x576

float[][] -> float[][] filter Square {
  work pop 1 push 1 {
    auto a = pop();
    int order = min(a.height, a.width);
    float[order][order] product;
    forall (y, x : product) {
      float sum = 0;
      for (int k = 0; k < order; k++) sum += a[y][k] * a[k][x];
      product[y][x] = sum;
    }
    push(product);
  }
}

float[][] -> float[][] filter SymmetricPart {
  work pop 1 push 1 {
    auto a = pop();
    float[a.height][a.width] symmetric;
    forall (y, x : symmetric) symmetric[y][x] = (a[y][x] + a[x][y]) / 2;
    push(symmetric);
  }
}

float[][] -> float[][] pipeline MatrixChain {
  add Square;
  add SymmetricPart;
  add Square;
}
