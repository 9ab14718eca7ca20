struct Setting { float weight; int[2] pair; }

int->int filter Gain(int name) {
  int gain = 1, offset;
  handler set(int value, boolean negates) { gain = negates ? -value : value; }
  handler load(int[3] table, Setting setting) {
    offset = table[2] + setting.pair[1] + (int)setting.weight;
    println(name + " loads " + offset);
  }
  work pop 1 push 1 { push(gain * pop() + offset); }
}

int->int filter Watch(portal<Gain> gain, int latency) {
  void tell(int x) {
    int[3] table = {1, 2, x};
    Setting setting;
    setting.weight = x & 255;
    setting.pair[1] = 7;
    gain.load(table, setting) [latency:latency];
    table[2] = 0;
  }
  work pop 1 push 1 {
    int x = pop();
    if (x % 5 == 0) gain.set(x | 1, x > 0) [latency:latency];
    if (x % 7 == 0) tell(x);
    push(x);
  }
}

int->int filter Smooth { int last; work pop 1 push 1 { last += (pop() - last) >> 1; push(last); } }
int->int filter Pairs { work pop 2 push 1 { push(pop() ^ pop()); } }
int->int filter Negate { work pop 1 push 1 { push(-pop()); } }

int->void splitjoin Messages(String folder) {
  split duplicate;
  for (int k = 0; k < 4; k++) add pipeline {
    portal<Gain> gain;
    if (k == 0) { add Watch(gain, 0); add Gain(-1) to gain; add Pairs; add Gain(k) to gain; }
    if (k == 1) { add Gain(k) to gain; add Smooth; add Pairs; add Smooth; add Watch(gain, 3); }
    if (k >= 2) {
      add Watch(gain, 3 * k - 8);
      add splitjoin {
        split roundrobin(2, 1);
        for (int i = 0; i < 2; i++) if (k == 2) add Smooth; else add Negate;
        join roundrobin(2, 1);
      }
      add Gain(k) to gain;
    }
    add FileWriter<int>(folder + "/" + k + ".raw");
  }
  join roundrobin(0);
}
