float -> float pipeline Main {
  float seconds = 1 / input_rate();
  if (seconds < 0.001) add Identity;
  add Identity;
}
