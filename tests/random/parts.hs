// The filters that regions.py builds its graphs from. None lets a float overflow.

int weight_(int seed, int k) { return (seed * 7 + k * k * 3 + k) % 9 - 4; }

T -> T filter Sum<T>(int taps, int step, int seed) {
  scalar<T>[taps] weight;
  init {
    for (int k = 0; k < taps; k++) weight[k] = (scalar<T>)weight_(seed, k);
  }
  work peek max(taps, step) pop step push 1 {
    T sum;
    for (int k = 0; k < taps; k++) sum += (T)(weight[k] * peek(k));
    push((T)(sum / 3));
    for (int k = 0; k < step; k++) pop();
  }
}

T -> T filter Mix<T>(int ins, int outs, int seed) {
  int k;
  work pop ins push outs {
    T[ins] held;
    for (k = 0; k < ins; k++) held[k] = pop();
    for (k = 0; k < outs; k++) push((T)(held[(k + seed) % ins] - held[k * 5 % ins] / 2 + seed));
  }
}

T -> T filter Scale<T>(float gain) {
  work pop 1 push 1 { push((T)((floats<T>)pop() * gain)); }
}

T -> T filter Move<T>(int ins, int outs, int seed) {
  work pop ins push outs {
    for (int k = 0; k < outs; k++) push(peek((k * (2 * seed + 1) + seed) % ins));
    for (int k = 0; k < ins; k++) pop();
  }
}

int key_<T>(T item) {
  if (lanes<T> > 1) return (int)item[0];
  else return (int)item;
}

// What it reads, and how long it loops, depend on the data.
T -> T filter Pick<T>(int ins, int outs, int seed) {
  int[16] table;
  init {
    for (int k = 0; k < 16; k++) table[k] = weight_(seed, k) + 4;
  }
  work pop ins push outs {
    int key = key_(peek(0)) & 15;
    while (key > seed % 7) key -= 3 + (key & 1);
    for (int k = 0; k < outs; k++) {
      if ((key_(peek(k % ins)) & 2) == 0) push(peek(table[(key + k) & 15] % ins));
      else push((T)(peek(k % ins) + key));
    }
    for (int k = 0; k < ins; k++) pop();
  }
}

T -> T filter Count<T>(int ins, int outs, int seed) {
  int turn = seed % 3;
  uint phase;
  work pop ins push outs {
    for (int k = 0; k < outs; k++) push((T)(peek((turn + k) % ins) + (int)(phase >> 29) + iter() % 5));
    for (int k = 0; k < ins; k++) pop();
    turn = (turn + 1 + seed % 2) % 7;
    phase += 123456789 * (uint)seed;
  }
}

T -> T filter Remember<T>() {
  T last;
  work pop 1 push 1 {
    last = (T)(last / 2 + pop() / 2);
    push(last);
  }
}

// Its state keeps it out of the region that follows.
T -> T filter Lag<T>(int count) {
  T last;
  work pop count push count {
    for (int k = 0; k < count; k++) {
      push(last);
      last = pop();
    }
  }
}

T -> T filter Rest<T>(int step) {
  work pop step push 1 {
    push(peek(0));
    for (int k = 0; k < step; k++) pop();
  }
  finish push * {
    while (remaining() > 0) push(pop());
  }
}

void -> T filter Keys<T>(int outs, int seed) {
  work push outs {
    for (int k = 0; k < outs; k++) push((T)(weight_(seed, k) + 4));
  }
}

T -> void filter Drop<T>() {
  work pop 1 { pop(); }
}

short -> T filter Enter<T>() {
  work pop lanes<T> push 1 {
    T item;
    if (lanes<T> > 1) for (int k = 0; k < lanes<T>; k++) item[k] = (scalar<T>)pop();
    else item = (T)pop();
    push(item);
  }
}
