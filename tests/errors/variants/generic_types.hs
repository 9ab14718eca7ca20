T -> T filter Plain<T> { work pop 1 push 1 { push(pop()); } }
T -> floats<T> filter Floating<T> implements Plain { work pop 1 push 1 { push(pop()); } }
int -> int pipeline Top { add Plain(); }
