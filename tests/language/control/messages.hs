// arguments: -i 1
import "parts.hs";

int -> int filter Offset {
  int offset;
  handler shift(int[2] parts) { offset = 10 * offset + parts[0] + parts[1]; }
  work pop 1 push 1 { push(offset + pop()); }
}

// Sends in its firing `when`, and then spoils the array that it sent.
int -> int filter Trigger(portal<Offset> target, int when, int latency, int amount = 100,
                          int rate = 1) {
  int firing;
  work pop rate push rate {
    int[2] parts = {amount - 1, 1};
    if (++firing == when) target.shift(parts) [latency - 1 : latency];
    parts[1] = 5000;
    for (int k = 0; k < rate; k++) push(pop());
  }
}

int -> int filter Pairs { work peek 2 pop 1 push 1 { push(peek(1)); pop(); } }

void -> int pipeline Down(int latency, int rate, boolean peeks, int when = 3) {
  portal<Offset> target;
  add Count;
  add Trigger(target, when, latency, rate = rate);
  if (peeks) add Pairs;
  add Offset to target;
}

void -> int pipeline Up(int latency, int rate) {
  portal<Offset> target;
  add Count;
  add Offset to target;
  add Trigger(target, 2, latency, rate = rate);
}

// Two messages fall due together, at both receivers. The earlier sender's goes first.
void -> int pipeline Together {
  portal<Offset> target;
  add Count;
  add Trigger(target, 5, 0, 100);
  add Trigger(target, 1, 4, 200);
  add Offset to target;
  add Offset to target;
}

// A round of the joiner takes the sender's firings 3 and 4, so the message precedes that round.
void -> int pipeline Rounds {
  portal<Offset> target;
  add Count;
  add Trigger(target, 4, 0);
  add splitjoin {
    split duplicate;
    add Identity;
    add Identity;
    join roundrobin(2);
  }
  add Offset to target;
}

// The sender is on the way back, and the receiver is the body. One item circles.
void -> int feedbackloop Around {
  portal<Offset> target;
  join roundrobin(0, 1);
  body Offset to target;
  loop Trigger(target, 5, 1);
  split duplicate;
  enqueue 7;
}

void -> void pipeline Main {
  add splitjoin {
    split roundrobin(0);
    add Down(0, 1, false);
    add Down(2, 1, false);
    add Down(-1, 1, false);
    add Down(-3, 1, false, 10);
    add Down(0, 2, false);
    add Down(0, 1, true);
    add Up(0, 1);
    add Up(1, 2);
    add Together;
    add Rounds;
    add Around;
    join roundrobin(8);
  }
  add Line(8);
}
