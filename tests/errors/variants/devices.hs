native C { float erff(float x); }
float -> float filter Native { work pop 1 push 1 { push(C.erff(pop())); } }
float -> float filter Plain { work pop 1 push 1 { push(pop()); } }
float -> float filter Host implements Plain on cpu { work pop 1 push 1 { push(pop()); } }
float -> float filter Wrong implements Plain on gpu { work pop 1 push 1 { push(C.erff(pop())); } }
float -> float pipeline Top {
  add Native() on gpu;
  add Host() on gpu;
  add Plain();
}
