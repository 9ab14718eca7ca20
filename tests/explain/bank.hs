// 505 filters: five banks of 25 bands.

float -> float filter Fir(int n, float slope) {
  float[n] taps;
  init { for (int i = 0; i < n; i++) taps[i] = slope * i; }
  work peek n pop 1 push 1 {
    float sum = 0;
    for (int i = 0; i < n; i++) sum += taps[i] * peek(i);
    push(sum);
    pop();
  }
}

float -> float filter Rectify { work pop 1 push 1 { push(abs(pop())); } }

float -> float filter Leak {
  float level;
  work pop 1 push 1 { level = 0.5 * level + pop(); push(level); }
}

float -> float filter Gain(float gain) { work pop 1 push 1 { push(gain * pop()); } }

float -> float filter Sum(int n) {
  work pop n push 1 {
    float sum = 0;
    for (int i = 0; i < n; i++) sum += pop();
    push(sum);
  }
}

float -> float pipeline Band(int i) { add Fir(16, 0.01 * i); add Rectify; add Leak; add Gain(i); }

float -> float splitjoin Octave(int first) {
  split duplicate;
  for (int i = 0; i < 25; i++) add Band(first + i);
  join roundrobin;
}

float -> float pipeline Bank {
  for (int i = 0; i < 5; i++) { add Octave(25 * i + 2); add Sum(25); }
}
