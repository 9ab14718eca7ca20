float -> float filter Main {
  work pop 1 push 1 {
    complex z = pop();
    z = z * 2i;
    push(z.real);
  }
}
