int->int pipeline Repeat(int n) {
  for (int k = 0; k < n; k++) add Identity<int>;
}

int->int pipeline Main {
  add Repeat(0);
}
