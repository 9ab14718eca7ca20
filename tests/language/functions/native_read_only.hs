// arguments: -i 1
// A native function gets a copy of an array that is read-only. swab() exchanges adjacent bytes.
native C {
  void swab(uchar[] source, uchar[] target, long count);
}

static { uchar[2] FIXED = {1, 2}; }

void->void filter Main {
  work {
    uchar[2] swapped;
    C.swab(clamped(FIXED), swapped, 2);
    C.swab(FIXED, FIXED, 2);
    println(swapped[0] + " " + swapped[1] + " " + FIXED[0] + " " + FIXED[1]);
  }
}
