// Small streams that the tests of the command lines and the formats pick with --top.

T -> T filter Copy<T> {
  work pop 1 push 1 { push(pop()); }
}

T -> T filter Halve<T> {
  work pop 2 push 1 {
    push(pop());
    pop();
  }
}

// Each frame is one row shorter than the one before.
uchar[][] -> uchar[][] stateful filter Shrink {
  int lost;

  work pop 1 push 1 {
    auto src = pop();
    uchar[src.height - lost][src.width] dst;
    lost++;
    push(dst);
  }
}

int -> int filter Divide(int dividend = 60) {
  work pop 1 push 1 { push(dividend / pop()); }
}

int -> int filter Echo {
  work pop 1 push 1 {
    int item = pop();
    println(item);
    push(item);
  }
}

void -> int stateful filter Count {
  int next;

  work push 1 { push(next++); }
}

int -> void filter Show {
  work pop 1 { println(pop()); }
}

void -> void pipeline Forever {
  add Count;
  add Show;
}

void -> double filter Options(int needed, uchar small = 7, float gain = 0.1, boolean loud = false,
                              int3 colour = int3(1, 2, 3), int threads = 5, int copies = 1,
                              int twice_needed = 2 * needed) {
  work push 9 * copies {
    for (int k = 0; k < copies; k++) {
      push(needed);
      push(small);
      push(gain);
      push(loud ? 1 : 0);
      push(colour.x);
      push(colour.y);
      push(colour.z);
      push(threads);
      push(twice_needed);
    }
  }
}

struct Reading {
  int id;
  float level;
  boolean ok;
}

struct Track {
  uchar kind;
  float[2] place;
  complex phase;
  Reading[2] readings;
}

float -> float filter Positive {
  work pop 1 push * {
    float item = pop();
    if (item > 0) push(item);
  }
}

float -> float filter Rate {
  float rate = input_rate();

  work pop 1 push 1 {
    pop();
    push(rate);
  }
}

struct Labelled {
  int label;
  uchar[][] image;
}

uchar[][] -> Labelled filter Label {
  work pop 1 push 1 {
    Labelled item;
    item.image = pop();
    push(item);
  }
}
