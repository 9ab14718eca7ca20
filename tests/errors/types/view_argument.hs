void clear(int[] a) { a[0] = 0; }

void use(int[] a) {
  clear(a);
  clear(clamped(a));
}
