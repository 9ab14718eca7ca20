int -> int filter Idle { init {} }

int -> int filter Busy {
  work pop 1 push 1 { push(pop()); }
  work pop 2 push 2 {}
}

int -> int pipeline Main {
  add filter { work pop 1 push 1 { push(pop()); } }
}
