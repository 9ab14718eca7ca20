int -> int filter Plain { work pop 1 push 1 { push(pop()); } }
int -> int filter Quick implements Plain on cpu { work pop 1 push 1 { push(pop()); } }
int -> int filter Rough approximates Plain { work pop 1 push 1 { push(pop()); } }

int -> int pipeline Main {
  add Plain on gpu;
}
