int->int pipeline Nest(int n) {
  add Nest(n + 1);
}

int->int pipeline Main {
  add Nest(0);
}
