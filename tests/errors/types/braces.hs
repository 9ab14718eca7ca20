void braces() {
  int[3] few = {1, 2};
  int[][] ragged = {{1, 2}, {3}};
  int[2][2] flat = {1, 2};
  uchar[2] wide = {1, 300};
  auto untyped = {1, 2};
}
