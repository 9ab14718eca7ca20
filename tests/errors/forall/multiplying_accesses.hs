void f0(int[] a, int i) { a[i] = 2 * a[i]; }
void f1(int[] a, int i) { f0(a, i); f0(a, i); f0(a, i); f0(a, i); }
void f2(int[] a, int i) { f1(a, i); f1(a, i); f1(a, i); f1(a, i); }
void f3(int[] a, int i) { f2(a, i); f2(a, i); f2(a, i); f2(a, i); }
void f4(int[] a, int i) { f3(a, i); f3(a, i); f3(a, i); f3(a, i); }
void f5(int[] a, int i) { f4(a, i); f4(a, i); f4(a, i); f4(a, i); }

int -> int filter Main {
  work pop 1 push 1 {
    int[4] a;
    forall (i : a) f5(a, i);
    push(pop() + a[0]);
  }
}
