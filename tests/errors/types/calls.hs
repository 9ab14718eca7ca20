float half(float x) { return x / 2; }
void nothing() {}

void calls(int[] a, double d) {
  float f = half(1, 2);
  f = half(a);
  f = half(d);
  f = nothing();
  f = half<int>(1);
  f = half;
}
