// arguments: -i 1
// fault: 6: division by zero
// Integer division by zero.
void->void filter Main(int zero = 0) {
  work {
    println(1 / zero);
  }
}
