// arguments: -i 1
// fault: 7: out of range
// A lane past the end.
void->void filter Main(int k = 3) {
  work {
    int3 v;
    println(v[k]);
  }
}
