// Taking a frame of video apart into its planes, and putting it together.

// Gives the planes of a `yuv` frame in turn as grey images: Y, U, then V.
// `split roundrobin(1, 2)` after it sends luma down one branch and chroma down another.
yuv -> uchar[][] filter SplitPlanes {
  work pop 1 push 3 {
    auto frame = pop();
    push(frame.y);
    push(frame.u);
    push(frame.v);
  }
}

// Gives the planes of a `yuv16` frame in turn as grey images: Y, U, then V.
yuv16 -> ushort[][] filter SplitPlanes16 {
  work pop 1 push 3 {
    auto frame = pop();
    push(frame.y);
    push(frame.u);
    push(frame.v);
  }
}

// Makes a `yuv` frame of three grey images: Y, U, then V. Their sizes decide its subsampling.
// Example: RgbToYuv | SplitPlanes | Invert | MergePlanes | YuvToRgb
uchar[][] -> yuv filter MergePlanes {
  work pop 3 push 1 {
    yuv frame;
    frame.y = pop();
    frame.u = pop();
    frame.v = pop();
    push(frame);
  }
}

// Makes a `yuv16` frame of three grey images: Y, U, then V. Their sizes decide its subsampling.
ushort[][] -> yuv16 filter MergePlanes16 {
  work pop 3 push 1 {
    yuv16 frame;
    frame.y = pop();
    frame.u = pop();
    frame.v = pop();
    push(frame);
  }
}
