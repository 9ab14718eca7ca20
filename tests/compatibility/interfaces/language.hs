// Most kinds of declaration, statement and stream. It prints language.expected.

struct Pair {
  int count;
  float2 place;
}

T twice<T>(T value) { return value + value; }

void -> int stateful filter Count(int first = 1) {
  int next;
  init { next = first; }
  work push 1 { push(next++); }
}

int -> int filter Window(int size) {
  int[size] weight;
  init { for (int k = 0; k < size; k++) weight[k] = k + 1; }
  work peek size pop 1 push 1 {
    int sum = 0;
    for (int k = 0; k < size; k++) sum += weight[k] * peek(k);
    push(sum);
    pop();
  }
}

T -> T filter Double<T> {
  work pop 1 push 1 { push(twice(pop())); }
}

int -> int feedbackloop Total {
  join roundrobin(1, 1);
  body int -> int filter { work pop 2 push 1 { push(pop() + pop()); } }
  split duplicate;
  enqueue 0;
}

int -> int filter Odd {
  work pop 1 push * {
    int item = pop();
    if (item % 2 == 1) push(item);
  }
  finish push 1 { push(-1); }
}

int -> int filter Gain {
  int gain = 1;
  handler set(int value) { gain = value; }
  work pop 1 push 1 { push(gain * pop()); }
}

int -> int filter Watch(portal<Gain> control) {
  work pop 1 push 1 {
    if (peek(0) == 2) control.set(3) [1 : 1];
    push(pop());
  }
}

int -> uchar[][] filter Draw {
  work pop 1 push 1 {
    int item = pop();
    uchar[3][4] picture;
    forall (y, x : picture) picture[y][x] = saturate<uchar>(item + 40 * y + x);
    push(picture);
  }
}

uchar[][] -> void filter Show(String label) {
  work pop 1 {
    auto picture = clamped(pop());
    int total = 0;
    forall (y, x : picture) total += picture[y - 1][x + 1];
    Pair pair;
    pair.count = total;
    pair.place = float2(0.5, 2) * total;
    complex turned = pair.place.x * 1i;
    print(label);
    print(pair.count);
    print(" ");
    println((int)(turned.imag + pair.place.y));
  }
}

void -> void pipeline Main(int size = 2, String label = "sum ") {
  portal<Gain> control;
  add Count;
  add Gain to control;
  add Watch(control);
  add splitjoin {
    split duplicate;
    add Window(size = size);
    add Double;
    join roundrobin;
  }
  add Total;
  add Odd;
  add Draw;
  add Show(label);
}
