int -> int feedbackloop Loop {
  join roundrobin;
  add Identity;
  split duplicate;
  enqueue 0.5;
}

int -> int pipeline Main {
  body Identity;
  loop Identity;
}
