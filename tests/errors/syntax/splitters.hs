int -> int splitjoin Main {
  split evenly;
  add Identity<int>;
  join duplicate;
}
