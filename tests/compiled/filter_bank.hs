// input: float signal
// output: raw
// Many instances of one filter, each with its own table, float and int.

float -> float filter Band(float frequency, int lag) {
  float[8] weight;

  init {
    for (int k = 0; k < 8; k++) weight[k] = sin(frequency * k + 1);
  }

  work peek 20 pop 1 push 1 {
    float sum = frequency * peek(lag);
    for (int k = 0; k < 8; k++) sum += weight[k] * peek(k);
    push(sum);
    pop();
  }
}

float -> float splitjoin Bank {
  split duplicate;
  for (int band = 0; band < 12; band++) add Band(0.1 * band, 8 + band);
  join roundrobin;
}
