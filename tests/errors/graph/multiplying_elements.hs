struct A { int[1000] a; }
struct B { A[1000] a; }
struct C { B[1000] a; }
struct D { C[1000] a; }

int -> int pipeline Main {
  D d;
  add Identity<int>;
}
