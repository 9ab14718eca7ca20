int -> int feedbackloop Main {
  join roundrobin;
  body int -> int filter { work pop 2 push 1 { push(pop() + pop()); } }
  loop int -> int filter { work peek 3 pop 1 push 1 { push(peek(2)); pop(); } }
  split duplicate;
  enqueue 0;
  enqueue 0;
}
