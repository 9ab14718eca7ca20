void builtIns(int[] a, float f, float3 v) {
  f = min(f);
  f = saturate(f);
  f = bits(1);
  f = from_bits(f);
  f = exp(a);
  f = println(f);
  println(v);
  assert(f > 0, f);
}
