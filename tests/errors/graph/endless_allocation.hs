int -> int pipeline Main {
  while (true) {
    int[10000000] large;
  }
  add Identity<int>;
}
