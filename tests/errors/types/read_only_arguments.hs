static { int[2] TABLE; }

void clear(int[] a) { a[0] = 0; }
void reset(int[] b) { clear(b); }

int -> int filter Main(int[2] pair) {
  work pop 1 push 1 {
    reset(pair);
    clear(TABLE);
    push(pop());
  }
}
