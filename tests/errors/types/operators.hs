struct Pair { int a; int b; }

void operate(float f, float3 v, float2 w, int[] a, Pair p) {
  f = f % 2;
  f <<= 1;
  f = ~f;
  v = v + w;
  a = a + 1;
  f = -p;
  f = f > 0 ? p : 1;
}
