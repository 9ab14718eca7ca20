// fault: 5: division by zero
void -> int feedbackloop Countdown {
  join roundrobin(0, 1);
  body int -> int filter { work pop 1 push 1 { push(pop() - 1); } }
  loop int -> int filter { work pop 1 push 1 { int x = pop(); push(x + 1 / (x + x)); } }
  split duplicate;
  enqueue 4;
}

void -> void pipeline Main {
  add Countdown;
  add int -> void filter { work pop 1 { println(pop()); } }
}
