struct Point { float x; float y; }

float -> float filter Smooth(float weight) {
  work pop 1 push 1 {
    Piont p;
    bool flag;
    push(wieght * sqtr(pop()));
  }
}

float -> float pipeline Main {
  add Smoth(0.5);
}
