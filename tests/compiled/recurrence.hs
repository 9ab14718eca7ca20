// input: float signal
// output: raw
// A recurrence on constants alone, which a device's compiler may unroll and must fold exactly.

float -> float filter Turn(int steps, float angle) {
  float cosine = cos(angle), sine = sin(angle);

  work peek steps pop 4 push 2 {
    float x = 1, y = 0, along = 0, across = 0;
    for (int k = 0; k < steps; k++) {
      along = (along * 0.5) + (x * peek(k));
      across += (y * peek(k));
      float next = (x * cosine) - (y * sine);
      y = (x * sine) + (y * cosine);
      x = next;
    }
    push(along);
    push(across);
    for (int k = 0; k < 4; k++) pop();
  }
}

float -> float splitjoin Turns {
  split duplicate;
  add Turn(64, pi / 64);
  add Turn(48, 0.3);
  join roundrobin(2);
}
