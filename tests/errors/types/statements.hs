void statements(int x) {
  break;
  x + 1;
  x == 2;
  add Identity<int>;
  enqueue 0;
}

int -> int pipeline Main {
  split duplicate;
}
