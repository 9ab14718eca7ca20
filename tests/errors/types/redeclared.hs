int twice(int x) { return 2 * x; }
int twice(int x) { return x + x; }

int -> int filter Main(int n) {
  int field;
  work pop 1 push 1 {
    int field = pop();
    int n = 1;
    for (int field = 0; field < 2; field++) {}
    push(field);
  }
}
