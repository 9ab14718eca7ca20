// arguments: -i 1
// fault: 12: sizes differ
// Nor can a member of a fixed size.
struct Pair {
  int[2] both;
}

void->void filter Main(int n = 3) {
  work {
    Pair pair;
    int[n] three;
    pair.both = three;
    println(pair.both[0]);
  }
}
