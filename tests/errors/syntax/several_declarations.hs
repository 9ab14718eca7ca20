int -> filter NoOutput { work pop 1 { pop(); } }

int -> int filter BadParameter(int) {
  work pop 1 push 1 { push(pop()); }
}

struct Point { float x float y; }

int -> int filter BadRate {
  work pop push 1 { push(pop()); }
  42;
}
