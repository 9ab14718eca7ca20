static {
  int A = B + 1;
  int B = 2;
  int helperFunction() { return 1; }
}
