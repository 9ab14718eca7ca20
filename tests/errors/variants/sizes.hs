int -> int[n] filter Plain(int n) { work pop 1 push 1 { pop(); int[n] row; push(row); } }
int -> int[2 * n] filter Longer(int n) implements Plain { work pop 1 push 1 { pop(); int[2 * n] row; push(row); } }
int -> int[4] pipeline Top { add Plain(4); }
