int -> int feedbackloop Main {
  join roundrobin(2, 1);
  split duplicate;
  enqueue 0;
}
