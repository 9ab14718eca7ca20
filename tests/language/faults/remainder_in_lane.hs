// arguments: -i 1
// fault: 6: division by zero
// A zero in one lane of a divisor.
void->void filter Main(int zero = 0) {
  work {
    int2 v = int2(5, 5) % int2(1, zero);
    println(v.y);
  }
}
