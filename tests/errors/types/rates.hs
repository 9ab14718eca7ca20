void -> int filter Source { work pop 1 push 0 {} }
int -> int filter Half { work pop 1.5 push 1 { push(pop()); } }

int -> int filter Growing {
  int n = 1;
  work pop 1 push n { push(pop()); n++; }
}
