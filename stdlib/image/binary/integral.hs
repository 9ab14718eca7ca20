// Makes the summed-area table, whose element [y][x] is the sum of the pixels above y and left of x.
// As in OpenCV it is a row and a column larger than the picture, and the first of each is 0. The
// sums are doubles, lane by lane, so they are exact for integer pictures of any size.
T[][] -> doubles<T>[][] filter Integral<T> {
  work pop 1 push 1 {
    auto src = pop();
    doubles<T>[src.height + 1][src.width + 1] table;
    forall (y : src.height) {
      doubles<T> sum;
      for (int x = 0; x < src.width; x++) {
        sum += src[y][x];
        table[y + 1][x + 1] = sum;
      }
    }
    forall (x : table.width) {
      doubles<T> sum;
      for (int y = 1; y < table.height; y++) {
        sum += table[y][x];
        table[y][x] = sum;
      }
    }
    push(table);
  }
}
