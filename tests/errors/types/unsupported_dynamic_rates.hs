int -> int filter Main {
  work peek [1, 2, *] pop [1, 2] push * { push(pop()); }
}
