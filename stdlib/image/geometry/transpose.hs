// Exchanges rows and columns, which mirrors a picture about the diagonal from its top left corner.
// Example: Transpose
T[][] -> T[][] filter Transpose<T> {
  work pop 1 push 1 {
    auto src = pop();
    T[src.width][src.height] dst;
    forall (y, x : dst) dst[y][x] = src[x][y];
    push(dst);
  }
}
