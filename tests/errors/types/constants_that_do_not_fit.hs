void constants(boolean c) {
  uchar fits = c ? 255 : 0;
  uchar a = 256;
  uchar b = -1;
  char d = c ? 1 : 200;
  int e = 2147483648;
  int f = 0.5;
  float g = 1e300;
}
