float -> float filter Main {
  work pop 1 push 1 {
    auto a = missing;
    auto b = a * 2 + a[3].x;
    forall (y, x : b) b[y][x] = min(a, 1);
    push(b ? a : -b);
  }
}
