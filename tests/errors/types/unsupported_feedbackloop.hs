int -> int feedbackloop Main {
  join roundrobin(1, 1);
  body int -> int filter { work pop 2 push 1 { push(pop() + pop()); } };
  loop Identity<int>;
  split duplicate;
  enqueue 0;
}
