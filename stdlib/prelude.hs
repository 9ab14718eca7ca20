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
