int -> void feedbackloop Main {
  join roundrobin(0, 1);
  body Identity<int>;
  loop int -> float filter { work pop 1 push 1 { push(pop()); } }
  split roundrobin(1, 0);
}
