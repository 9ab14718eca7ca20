float -> float filter Main {
  work pop 1 push 1 { push(pop() / input_rate() + remaining()); }
  finish push 1 { push(remaining()); }
}
