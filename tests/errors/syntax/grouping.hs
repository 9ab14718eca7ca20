int mix(int a, int b, int c) {
  int fine = (a + b) << c | (a & b) * 2;
  a = a + b << c;
  a = a << b + c;
  a = a << b * c;
  a = a | b & c;
  return a | b ^ c;
}
