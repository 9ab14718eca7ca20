// arguments: -i 1
// scalar, floats, ints, lanes and white; a branch on them is checked only where taken.
void describe<T>(T value) {
  scalar<T> last;
  if (lanes<T> == 1) last = value;
  else last = value[lanes<T> - 1];
  floats<T> real = value;
  ints<T> whole = (ints<T>)value;
  println(lanes<T> + " " + white<T> + " " + last + " " + all(real == whole));
}

void->void filter Main(uchar v = 3) {
  work {
    describe(v);
    describe(ushort3(v, 2, 5));
    describe(float2(v, 0.5));
  }
}
