void -> int feedbackloop Circle {
  join roundrobin(0, 1);
  body Identity<int>;
  split duplicate;
  enqueue 1;
}

int -> int feedbackloop Top {
  join roundrobin;
  body int -> int filter { work peek 9 pop 2 push 1 { push(peek(8)); pop(); pop(); } }
  loop pipeline {
    add splitjoin { split roundrobin(1, 0); add Identity<int>; add Circle; join roundrobin; }
    add int -> int filter { work pop 2 push 1 { push(pop() + pop()); } }
  }
  split duplicate;
  enqueue 0;
}
