int->int filter Rate(int takes, int gives) {
  work pop takes push gives {
    for (int k = 0; k < takes; k++) pop();
    for (int k = 0; k < gives; k++) push(k);
  }
}

int->int splitjoin Uneven {
  split duplicate;
  add Rate(1, 1);
  add Rate(3, 2);
  join roundrobin;
}

int->int pipeline Main {
  add Rate(2, 1);
  add Uneven;
}
