// fault: 14: the program has stalled
// The only item in the loop is dropped when it reaches 3.
void -> int feedbackloop Circle {
  join roundrobin(0, 1);
  body int -> int filter { work pop 1 push 1 { push(pop() + 1); } }
  loop int -> int filter {
    work pop 1 push [0, 1] { if (peek(0) < 3) push(peek(0)); pop(); }
  }
  split duplicate;
  enqueue 0;
}

void -> void pipeline Main {
  add Circle;
  add int -> void filter { work pop 1 { println(pop()); } }
}
