int -> int filter Receiver {
  int gain;
  work pop 1 push 1 { push(gain * pop()); }
  handler setGain(int value) { gain = value; }
}

int -> int filter Sender(portal<Receiver> target) {
  work pop 1 push 1 {
    target.setGain(1);
    target.setGain(2) [0:4];
    target.setGain(3) [*];
    push(pop());
  }
}

int -> int pipeline Main {
  portal<Receiver> link;
  add Sender(link);
  add Receiver to link;
}
