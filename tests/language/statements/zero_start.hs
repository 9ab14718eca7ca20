// arguments: -i 2
// Everything starts at zero, each time its declaration runs.
struct Pair {
  int first;
  int second;
};

void->void filter Main {
  work {
    for (int i = 0; i < 2; i++) {
      int n;
      float[2] a;
      Pair p;
      boolean b;
      println(n + " " + a[i] + " " + p.second + " " + b);
      n = 5;
      a[0] = 1;
      a[1] = 1;
      p.second = 3;
      b = true;
    }
  }
}
