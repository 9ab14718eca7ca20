int->int splitjoin Main {
  split roundrobin(1, 1);
  add Identity<int>;
  add void->int filter {
    work push 1 { push(0); }
  }
  join roundrobin;
}
