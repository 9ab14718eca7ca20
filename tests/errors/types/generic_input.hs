T[][] -> T[][] filter Copy<T> {
  work pop 1 push 1 { push(pop()); }
}

float -> float pipeline Main {
  add Copy;
}
