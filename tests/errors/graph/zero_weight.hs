int->int splitjoin Main {
  split roundrobin(1, 0);
  add Identity<int>;
  add Identity<int>;
  join roundrobin;
}
