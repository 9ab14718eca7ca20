// arguments: -i 1
// A branch that is not taken never faults.
void->void filter Main(int zero = 0, int far = 9) {
  work {
    int[3] a = {1, 2, 3};
    println(zero != 0 && 10 / zero > 1);
    println(far >= 3 || a[far] > 0);
    println(far < 3 ? a[far] : -1);
    int[4] out;
    forall (i : out) out[i] = i == zero ? 0 : 12 / i;
    println(out[0] + " " + out[3]);
  }
}
