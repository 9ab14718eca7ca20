int->int splitjoin Main {
  split duplicate;
  for (int k = 0; k < 2; k++) {
    add Identity<int>;
    join roundrobin;
  }
}
