// arguments: --seed 3
int->int filter Mix { work pop 2 push 1 { push(pop() + pop() / 2); } }
int->int filter Scale(int by) { work pop 1 push 1 { push(by * pop() + 1); } }
int->int filter Pairs { work pop 2 push 1 { push(pop() ^ pop()); } }
int->int filter Twice { work pop 1 push 2 { push(peek(0)); push(~pop()); } }

int->int filter Window(int n) {
  work peek n pop 1 push 1 {
    int sum = 0;
    for (int k = 0; k < n; k++) sum += (k + 1) * peek(k);
    push(sum);
    pop();
  }
}

int->int filter Late(int n) {
  prework push n { for (int k = 0; k < n; k++) push(k); }
  work pop 1 push 1 { push(pop()); }
}

int->int filter Smooth(int shift) {
  int last;
  work pop 1 push 1 { last += (pop() - last) >> shift; push(last); }
}

int->int feedbackloop Echo(int delay, int seed) {
  join roundrobin; body Mix; split duplicate; loop Scale(3);
  for (int k = 0; k < delay; k++) enqueue k * seed;
}

// The loop's window fills over many beats.
int->int feedbackloop Recursive(int taps) {
  join roundrobin; body Mix; split duplicate; loop Window(taps);
  for (int k = 0; k < taps; k++) enqueue 5 - k;
}

int->int feedbackloop Delayed { join roundrobin; body Mix; split duplicate; loop Late(100); }

// Items come out before any go in, and then in uneven groups, so this is left to the runtime.
int->int feedbackloop Uneven {
  join roundrobin(2, 3); body Smooth(1); split roundrobin(2, 3); loop Scale(5);
  enqueue 1; enqueue 2; enqueue 3;
}

int->int feedbackloop Blocks {
  join roundrobin; body Mix; split duplicate;
  loop pipeline { add Pairs; add Twice; }
  enqueue 7; enqueue 8; enqueue 9;
}

int->int feedbackloop Nested {
  join roundrobin;
  body pipeline { add Mix; add Echo(2, 1); }
  split duplicate;
  loop Echo(20, 2);
  enqueue 4;
}

int->int splitjoin Counted {
  split roundrobin(1, 0);
  add Scale(1);
  add void->int feedbackloop {
    join roundrobin(0, 1); body Window(2); split duplicate;
    enqueue 0; enqueue 1;
  }
  join roundrobin;
}

int->int pipeline Complex(int seed) {
  add int->complex filter { work pop 1 push 1 { complex z; z.imag = pop() % 100; push(z); } }
  add complex->complex feedbackloop {
    join roundrobin;
    body complex->complex filter { work pop 2 push 1 { push(pop() + pop() * 0.5); } }
    split duplicate;
    enqueue seed; enqueue 2.5;
  }
  add complex->int filter {
    work pop 1 push 1 { complex z = pop(); push((int)(1000 * z.real + 10 * z.imag)); }
  }
}

int->int pipeline Arrays(int seed) {
  add int->int[] filter {
    work pop 1 push 1 { int[(peek(0) & 3) + 1] row; row[0] = pop(); push(row); }
  }
  add int[]->int[] feedbackloop {
    join roundrobin;
    body int[]->int[] filter {
      work pop 2 push 1 { auto row = pop(); auto old = pop(); row[0] += old[0] * old.length; push(row); }
    }
    split duplicate;
    int[2] first = {seed, 1};
    enqueue first;
  }
  add int[]->int filter { work pop 1 push 1 { push(pop()[0]); } }
}

int->int pipeline Cascade {
  add Smooth(1); add Window(2); add Smooth(2); add Pairs; add Late(3); add Smooth(3); add Twice;
  add Smooth(1);
}

int->int splitjoin Stereo { split roundrobin; add Smooth(1); add Smooth(4); join roundrobin; }

int->int splitjoin Bank {
  split duplicate;
  for (int k = 1; k < 4; k++) add Smooth(k);
  join roundrobin;
}

int->void splitjoin Loops(String folder, int seed) {
  split duplicate;
  for (int k = 0; k < 14; k++) add pipeline {
    if (k == 0) add Echo(1, 1);
    if (k == 1) add Echo(70, seed);
    if (k == 2) add Recursive(3);
    if (k == 3) add Recursive(40);
    if (k == 4) add Delayed;
    if (k == 5) add Uneven;
    if (k == 6) add Blocks;
    if (k == 7) add Nested;
    if (k == 8) add Counted;
    if (k == 9) add Complex(seed);
    if (k == 10) add Arrays(seed);
    if (k == 11) add Cascade;
    if (k == 12) add Stereo;
    if (k == 13) add Bank;
    add FileWriter<int>(folder + "/" + k + ".raw");
  }
  join roundrobin(0);
}
