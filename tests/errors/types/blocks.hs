helper Maths {
  int total;
  int square(int x) { return x * x; }
}

native C {
  float2 halves(complex z);
  float cbrtf(float x);
}

float[] -> float[] filter Main {
  work pop 1 push 1 {
    auto values = pop();
    forall (i : values) values[i] = C.cbrtf(values[i]);
    push(values);
  }
  int wrong() { return Maths.sqare(2) + square(2); }
}
