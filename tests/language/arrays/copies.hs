// arguments: -i 1
// Assignment copies, in meaning.
void->void filter Main(int k = 1) {
  work {
    int[2][2] a = {{1, 2}, {3, 4}};
    auto b = a;
    auto row = a[k];
    a[k][0] = 30;
    b[0][k] = 20;
    println(a[0][1] + " " + a[1][0]);
    println(b[0][1] + " " + b[1][0]);
    println(row[0]);
    a[0] = a[k];
    a[k][1] = 40;
    println(a[0][0] + " " + a[0][1] + " " + a[1][1]);
  }
}
