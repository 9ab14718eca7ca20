float -> float filter Main {
  work pop 1 push 1 {
    complex z = pop();
    double wide = 0.1;
    z = wide;
    z = z % 2;
    z = ~z;
    z = complex(1, 2, 3);
    z = z + float2(1, 2);
    z = tan(z);
    if (z < 1i) println(z);
    push((float)z);
  }
}
