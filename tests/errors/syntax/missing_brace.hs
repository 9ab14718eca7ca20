int -> int filter First {
  work pop 1 push 1 {
    push(pop());
}

int -> int filter Second {
  work pop 1 push 1 { push(pop()); }
}

int -> int pipeline Main { add First; add Second; }
