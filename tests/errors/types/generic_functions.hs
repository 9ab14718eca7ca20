T zero<T>() { T value; return value; }
T first<T>(T[] items) { return items[0]; }
float green<T>(T pixel) { return pixel.g; }

void use(uchar3 colour, uchar grey, int[] list) {
  int a = zero();
  a = first(a);
  a = first<int, int>(list);
  a = lanes<int[]>;
  floats<yuv> planes;
  float g = green(colour) + green(grey);
}
