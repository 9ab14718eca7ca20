int->int pipeline Main {
  int n = 1;
  while (n > 0) {
  }
  add Identity<int>;
}
