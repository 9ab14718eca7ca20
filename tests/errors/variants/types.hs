int -> int filter Plain(int size = 2) { work pop 1 push 1 { push(pop()); } }
float -> int filter Input(int size) implements Plain { work pop 1 push 1 { push((int)pop()); } }
int -> long filter Output(int size) implements Plain { work pop 1 push 1 { push(pop()); } }
int -> int pipeline Parameter(float size) implements Plain { add Identity(); }
int -> int pipeline Default(int size = 3) implements Plain { add Identity(); }
int -> int pipeline Right(int size = 2) implements Plain { add Identity(); }
int -> int pipeline Top { add Plain(); }
