// arguments: -i 1
// length is the outermost size, height the second-last and width the last.
void->void filter Main(int n = 2) {
  work {
    int[n][n + 1][n + 2] a;
    println(a.length + " " + a.height + " " + a.width);
    println(a[1].length + " " + a[1][2].length);
    uchar[0][n + 3] none;
    println(none.height + " " + none.width);
    uchar[n][0] thin;
    println(thin.height + " " + thin.width);
  }
}
