int -> void filter Sink {
  int level;
  int next() { return pop(); }
  handler set(int value) { level = value; }
  handler skip() { pop(); }
  handler skip_through_helper() { next(); }
  work pop 1 { set(pop()); }
}

void -> int filter Source(portal<Sink> p, int n) {
  int delay;
  void tell() { p.set(1); }
  init {
    p.set(0);
    tell();
  }
  work push 1 {
    int local = delay++;
    p.sets(1);
    p.set(1, 2);
    p.set(0.5);
    p.set(1) [local:2];
    p.set(1) [0:delay];
    p.set(1) [3:2];
    n.set(1);
    push(p.set(1));
  }
}

void -> void pipeline Main {
  portal<Sink> p;
  portal<Main> composite;
  portal<Sink>[2] several;
  int number;
  add Source(p, 1) to p;
  add Sink to number;
}
