int->int filter Share(int ways) {
  int each = 100 / ways;
  work pop 1 push 1 { push(each * pop()); }
}

int->int pipeline Main {
  add Share(0);
}
