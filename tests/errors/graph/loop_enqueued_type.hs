struct Pair { int a; int b; }

Pair -> Pair pipeline Main {
  add feedbackloop {
    join roundrobin;
    split roundrobin;
    enqueue 1;
  }
}
