// arguments: -i 1
// print adds nothing, and + joins strings with scalars from the left.
void->void filter Main(int n = 3) {
  work {
    print(n);
    print(" ");
    print(0.25);
    println();
    println("n=" + n + 1 + ", " + (n + 1) + ", " + (n > 2));
    println(n + 1 + " apples");
    println("a\tb \"c\" 100%d");
  }
}
