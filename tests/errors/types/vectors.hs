void vectors(float3 v, float f) {
  f = v;
  f = v.w;
  f = v[3];
  f = f.x;
  f = (float)v;
  v = float3(1, 2);
  if (v > 0) f = 1;
  float2 w = {1, 2};
}
