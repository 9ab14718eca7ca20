static {
  int a = 10u;
  ulong b = 18446744073709551616;
  double c = 1e999;
  float d = 1e39f;
  int e = 0x;
}
