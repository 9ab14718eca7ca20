// arguments: -i 1
// A reduction into elements that the data chooses.
void->void filter Main(int n = 50) {
  work {
    int[4] bins = {100, 0, 0, 0};
    forall (y : n, x : 3) bins[(y * y + x) % 4] += 1;
    println(bins[0] + " " + bins[1] + " " + bins[2] + " " + bins[3]);
  }
}
