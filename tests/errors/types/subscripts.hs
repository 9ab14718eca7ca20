void subscripts(int[] open, float f) {
  int[4][2] fixed;
  f = fixed[4][0];
  f = fixed[0][2];
  f = open[-1];
  f = open[f];
  f = open[0][0];
  f = open.height;
  f = open.lenght;
  open.length = 3;
}
