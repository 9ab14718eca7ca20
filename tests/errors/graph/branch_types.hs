int->int splitjoin Main {
  split duplicate;
  add Identity<int>;
  add Identity<short>;
  join roundrobin;
}
