// arguments: -i 1
// Each reduction starts from the value that its variable had.
void->void filter Main(int n = 100) {
  work {
    int sum = 5;
    long product = 1;
    int both = -1;
    int either = 256;
    int parity = 0;
    int least = 1000;
    int most = -1000;
    uchar narrow = 0;
    forall (i : n) {
      sum += i;
      product *= i % 20 == 0 ? 3 : 1;
      both &= i + 128;
      either |= i;
      parity ^= i + 1;
      least = min(least, (i - 40) * (i - 40) + 3);
      most = max(most, -i - 2);
      narrow += 3;
    }
    println(sum + " " + product + " " + both + " " + either + " " + parity);
    println(least + " " + most + " " + narrow);
  }
}
