// Fixed arrays and structs as items, and large rates: a 16-point FFT with overlapping windows.
// input: float signal
// output: raw

struct Peak {
  int bin;
  float power;
  float[2] neighbours;
}

float -> float2[16] filter ReversedWindow {
  work peek 16 pop 6 push 1 {
    float2[16] block;
    for (int k = 0; k < 16; k++) {
      int reversed = ((k & 1) << 3) | ((k & 2) << 1) | ((k & 4) >> 1) | (k >> 3);
      block[reversed].x = peek(k);
    }
    push(block);
    for (int k = 0; k < 6; k++) pop();
  }
}

float2[16] -> float2[16] filter Butterflies(int span) {
  float2[span] twiddle;

  init {
    for (int k = 0; k < span; k++) twiddle[k] = float2(cos(pi * k / span), -sin(pi * k / span));
  }

  work pop 1 push 1 {
    auto block = pop();
    for (int start = 0; start < 16; start += 2 * span)
      for (int k = 0; k < span; k++) {
        float2 w = twiddle[k];
        float2 b = block[start + span + k];
        float2 turned = float2(w.x * b.x - w.y * b.y, w.x * b.y + w.y * b.x);
        block[start + span + k] = block[start + k] - turned;
        block[start + k] += turned;
      }
    push(block);
  }
}

float2[16] -> float[16] filter Power {
  work pop 1 push 1 {
    auto block = pop();
    float[16] power;
    forall (k : power) power[k] = block[k].x * block[k].x + block[k].y * block[k].y;
    push(power);
  }
}

float[16] -> Peak filter Strongest {
  work pop 1 push 1 {
    auto power = pop();
    Peak peak;
    for (int k = 0; k < 16; k++)
      if (power[k] > peak.power) {
        peak.bin = k;
        peak.power = power[k];
      }
    peak.neighbours[0] = power[(peak.bin + 15) % 16];
    peak.neighbours[1] = power[(peak.bin + 1) % 16];
    push(peak);
  }
}

float -> Peak pipeline Spectrum {
  add ReversedWindow;
  for (int span = 1; span < 16; span *= 2) add Butterflies(span);
  add Power;
  add Strongest;
}
