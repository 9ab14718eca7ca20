// One firing among many parallel ones divides by zero.
// input: uchar signal
// fault: 8: zero

uchar -> int filter Reciprocal {
  work pop 1 push 1 {
    int divisor = pop();
    push(65536 / divisor);
  }
}
