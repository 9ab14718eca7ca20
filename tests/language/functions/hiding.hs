// arguments: -i 1
// A program's own names hide built-in ones, and locals hide fields.
int sin(int x) { return 10 * x; }

void->void filter Main {
  int level = 1;

  int abs(int x) { return x - 100; }

  work {
    println(sin(2));
    println(abs(-1));
    println(level);
    {
      int level = 2;
      println(level);
    }
  }
}
