// arguments: -i 4
// random() lies in [0, 1), and each filter has its own state with the same seed.
void->float filter Noise {
  work push 1 { push(random()); }
}

void->void pipeline Main {
  add splitjoin {
    split roundrobin(0);
    add Noise;
    add Noise;
    join roundrobin;
  }
  add float->void filter {
    float last = -1;
    work pop 2 {
      float a = pop();
      float b = pop();
      println(a == b && a >= 0 && a < 1 && a != last);
      last = a;
    }
  }
}
