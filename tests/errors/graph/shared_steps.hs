// Each Part keeps within the steps, but together they do not.
int -> int pipeline Part {
  for (int i = 0; i < 100; i++) {
    int[10000000] large;
  }
  add Identity<int>;
}

int -> int pipeline Main {
  while (true) add Part;
}
