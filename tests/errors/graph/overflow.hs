int->int filter Rate(int takes, int gives) {
  work pop takes push gives {
    for (int k = 0; k < takes; k++) pop();
    for (int k = 0; k < gives; k++) push(k);
  }
}

int->int pipeline Main {
  for (int k = 0; k < 5; k++) add Rate(1, 1000003);
}
