// What every program can use without an import. A program's own names hide these.

// A frame of video as three planes, in the input's own subsampling.
struct yuv {
  uchar[][] y;
  uchar[][] u;
  uchar[][] v;
}

// The same, with 16 bits a sample.
struct yuv16 {
  ushort[][] y;
  ushort[][] u;
  ushort[][] v;
}

// Passes each item on unchanged.
T -> T filter Identity<T> {
  work pop 1 push 1 { push(pop()); }
}

// Gives the items in a file, and then ends. The runtime does its work.
void -> T filter FileReader<T>(String path) {
  work push 1 {}
}

// Writes each item to a file. The runtime does its work.
T -> void filter FileWriter<T>(String path) {
  work pop 1 {}
}

// The linear congruential generator of drand48().
ulong next_random_(ulong state) { return (state * 0x5DEECE66D + 11) & 0xFFFFFFFFFFFF; }

// Only as many bits as a float holds, so that the quotient never rounds up to 1.
float random_fraction_(ulong state) { return (float)(state >> 24) / 0x1000000; }

float draw_from_(ulong[1] state) {
  state[0] = next_random_(state[0]);
  return random_fraction_(state[0]);
}

T copy_<T>(T value) { return value; }

T[] first_elements_<T>(T[] table, int count) {
  assert(count <= table.length, "the file holds too few numbers for the array");
  T[count] first;
  for (int i = 0; i < count; i++) first[i] = table[i];
  return first;
}
