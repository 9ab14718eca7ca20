// arguments: -i 1
// Arrays, rows and structs are passed by reference; numbers and vectors by value.
struct Box {
  int value;
}

void change(int[2] row, Box box, int n, int2 v) {
  row[0] = 5;
  box.value = 6;
  n = 7;
  v.x = 8;
}

int alias(int[1] one, int[1] other) {
  one[0] = 9;
  return other[0];
}

void->void filter Main(int k = 1) {
  work {
    int[2][2] a;
    auto copy = a;
    Box box;
    int n = 1;
    int2 v = int2(1, 2);
    change(a[k], box, n, v);
    println(a[0][0] + " " + a[1][0] + " " + copy[1][0] + " " + box.value + " " + n + " " + v.x);
    int[1] same = {1};
    println(alias(same, same));
  }
}
