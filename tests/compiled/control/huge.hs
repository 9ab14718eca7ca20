// Inlined, each filter's work would hold 20,000 copies of `a`.
int->int filter Parser {
  int state;
  int[8] seen;
  int a(int x) pop * { seen[x & 7]++; state = 3 * state + x; return state % 9973 == 0 ? pop() : x + 1; }
  int b(int x) pop * { return a(a(a(a(a(a(a(a(a(a(x)))))))))); }
  int c(int x) pop * { return b(b(b(b(b(b(b(b(b(b(x)))))))))); }
  int d(int x) pop * { return (x & 1) == 0 ? c(c(c(c(c(x))))) : c(x) + c(1) + c(2) + c(3) + c(4); }
  int e(int x) pop * { return (x & 7) != 0 ? x : d(d(d(d(d(d(d(d(d(d(x)))))))))); }
  work pop * push 1 { int x = pop(); push(x == 0 ? e(1) + e(2) + e(3) : e(x) + seen[x & 7]); }
}

int->int filter Mixer {
  int state;
  void a(int[4] v) { state = 5 * state + v[state & 3] / 3 + 1; v[1] += v[0] + state; v[0] = v[1] - v[3]; }
  void b(int[4] v) { a(v); a(v); a(v); a(v); a(v); a(v); a(v); a(v); a(v); a(v); }
  void c(int[4] v) { b(v); b(v); b(v); b(v); b(v); b(v); b(v); b(v); b(v); b(v); }
  void d(int[4] v) { c(v); c(v); if (state == 1) { c(v); c(v); c(v); c(v); c(v); c(v); c(v); c(v); } }
  void e(int[4] v) pop 1 push 1 {
    v[3] = pop();
    if (state == 2) { d(v); d(v); d(v); d(v); d(v); d(v); d(v); d(v); d(v); }
    d(v);
    push(v[0]);
  }
  work pop 2 push 2 { int[4] v; int[2][4] rows; e(v); rows[1] = v; e(rows[1]); }
}

int->void splitjoin Huge(String folder) {
  split duplicate;
  add pipeline { add Parser; add FileWriter<int>(folder + "/parser.raw"); }
  add pipeline { add Mixer; add FileWriter<int>(folder + "/mixer.raw"); }
  join roundrobin(0);
}
