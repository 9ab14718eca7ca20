void narrow(int i, long l, float f, double d, uchar u, int3 v) {
  u = u + 1;
  i = l;
  i = f;
  f = d;
  i *= 1.5;
  uchar3 p = v;
  boolean b = i;
}
