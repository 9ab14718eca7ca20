// arguments: -i 1 --start 10
import "parts.hs";

int -> int filter Add { work pop 2 push 1 { push(pop() + pop()); } }

void -> int feedbackloop Fibonacci {
  join roundrobin(0, 1);
  body int -> int filter { work peek 2 pop 1 push 1 { push(pop() + peek(0)); } }
  split duplicate;
  enqueue 0;
  enqueue 1;
}

// The loop is left out, and the enqueued item depends on an option.
int -> int feedbackloop Total(int start) {
  join roundrobin;
  body Add;
  split duplicate;
  enqueue start;
}

// y[n] = x[n] - y[n - 3], with the loop written first.
int -> int feedbackloop Echo {
  loop int -> int filter { work pop 1 push 1 { push(-pop()); } }
  body Add;
  join roundrobin(1, 1);
  split duplicate;
  for (int k = 0; k < 3; k++) enqueue 0;
}

// The inner loop adds up x[n] + y[n - 1].
int -> int feedbackloop Nested {
  join roundrobin;
  body pipeline { add Add; add Total(0); }
  split duplicate;
  enqueue 0;
}

// The body is left out. Each outside item comes round again, times ten.
int -> int feedbackloop Twice {
  join roundrobin;
  loop int -> int filter { work pop 2 push 1 { push(10 * peek(0)); pop(); pop(); } }
  split duplicate;
  enqueue 0;
}

// The splitter deals the first of each pair to the outside, and the second to the back edge.
int -> int feedbackloop Delay {
  join roundrobin;
  body int -> int filter { work pop 2 push 2 { int fresh = pop(); push(pop()); push(fresh); } }
  split roundrobin;
  enqueue -1;
  enqueue -2;
}

// The way back ends in a loop of its own: y[n] = x[n] + y[n - 3].
int -> int feedbackloop DelayedTotal {
  join roundrobin;
  body Add;
  loop Delay;
  split duplicate;
  enqueue 0;
}

void -> void pipeline Main(int start) {
  add splitjoin {
    split roundrobin(0);
    add Fibonacci;
    add pipeline { add Count; add Total(start); }
    add pipeline { add Count; add Echo; }
    add pipeline { add Count; add Nested; }
    add pipeline { add Count; add Twice; }
    add pipeline { add Count; add Delay; }
    add pipeline { add Count; add DelayedTotal; }
    add pipeline {
      add Count;
      add int -> float filter { work pop 1 push 1 { push(pop()); } }
      // The types come from the body, and the enqueued ints become floats.
      add feedbackloop {
        join roundrobin;
        body float -> float filter { work pop 2 push 1 { push(pop() + pop() / 2); } }
        split duplicate;
        enqueue 64;
        enqueue start;
      }
      add float -> int filter { work pop 1 push 1 { push((int)(8 * pop())); } }
    }
    join roundrobin(8);
  }
  add Line(8);
}
