struct Ragged { int[4][] rows; }

void arrays(int[3] three, float[] floats) {
  int[][][][] deep;
  int[-1] negative;
  int[1.5] fractional;
  void[2] nothing;
  int[4] four = three;
  int[] ints = floats;
}

int[][2] -> void filter Main { work pop 1 { pop(); } }
