// arguments: -i 1 --level 300
// fault: 5: level must fit a byte
// The top-level stream has no add, so its assert is reported in place.
void->void filter Main(int level = 1) {
  init { assert(level < 256, "level must fit a byte"); }
  work { println(level); }
}
