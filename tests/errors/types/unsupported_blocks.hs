helper Squares { int of(int x) { return x * x; } }
native Blas { float dot(int n, float[n] a, float[n] b); }

int -> int filter Main { work pop 1 push 1 { push(Squares.of(pop())); } }
