int->int splitjoin Main {
  split roundrobin(1, 2, 3);
  for (int k = 0; k < 2; k++) add Identity<int>;
  join roundrobin(1, -1);
}
