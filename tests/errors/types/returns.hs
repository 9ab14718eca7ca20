int sign(int x) {
  if (x > 0) return 1;
  else if (x < 0) return -1;
}

int bare() { return; }
void valued() { return 1; }
