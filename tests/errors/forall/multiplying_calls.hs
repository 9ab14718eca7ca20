int f0(int x) { return x; }
int f1(int x) { return f0(f0(f0(f0(x)))); }
int f2(int x) { return f1(f1(f1(f1(x)))); }
int f3(int x) { return f2(f2(f2(f2(x)))); }
int f4(int x) { return f3(f3(f3(f3(x)))); }
int f5(int x) { return f4(f4(f4(f4(x)))); }
int f6(int x) { return f5(f5(f5(f5(x)))); }
int f7(int x) { return f6(f6(f6(f6(x)))); }
int f8(int x) { return f7(f7(f7(f7(x)))); }
int f9(int x) { return f8(f8(f8(f8(x)))); }
int f10(int x) { return f9(f9(f9(f9(x)))); }
int f11(int x) { return f10(f10(f10(f10(x)))); }
int f12(int x) { return f11(f11(f11(f11(x)))); }
int f13(int x) { return f12(f12(f12(f12(x)))); }
int f14(int x) { return f13(f13(f13(f13(x)))); }
int f15(int x) { return f14(f14(f14(f14(x)))); }
int f16(int x) { return f15(f15(f15(f15(x)))); }

int -> int filter Main {
  work pop 1 push 1 {
    int[4] a;
    forall (i : a) a[i] = f16(i);
    push(pop() + a[0]);
  }
}
