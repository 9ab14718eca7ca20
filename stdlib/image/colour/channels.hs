// Taking an image apart into its channels, and putting it together.

scalar<T>[][] channel_of_<T>(T[][] src, int index) {
  scalar<T>[src.height][src.width] dst;
  forall (y, x : dst) dst[y][x] = colour_lane_(src[y][x], index);
  return dst;
}

// Picks one channel, as a grey image. `index` is 0 for red, 1 for green, 2 for blue, 3 for alpha.
// Example: Channel(2)
T[][] -> scalar<T>[][] filter Channel<T>(int index = 0) {
  init { assert(index >= 0 && index < lanes<T>, "index must name one of the image's channels"); }

  work pop 1 push 1 { push(channel_of_(pop(), index)); }
}

// Gives each channel in turn as a grey image: red, green, blue, and alpha if there is one.
// A `roundrobin` splitter after it sends each channel down a branch of its own.
T[][] -> scalar<T>[][] filter SplitChannels<T> {
  work pop 1 push lanes<T> {
    auto src = pop();
    push(channel_of_(src, 0));
    if (lanes<T> > 1) push(channel_of_(src, 1));
    if (lanes<T> > 2) push(channel_of_(src, 2));
    if (lanes<T> > 3) push(channel_of_(src, 3));
  }
}

void merge_check_<T>(T[][] one, T[][] other) {
  assert(one.height == other.height && one.width == other.width,
         "the channels to merge must have the same size");
}

// Makes a colour image of three grey ones of the same size: red, green, then blue.
// Example: SplitChannels | Equalize | MergeChannels
T[][] -> vector3<T>[][] filter MergeChannels<T> {
  init { assert(lanes<T> == 1, "the channels to merge must be grey images"); }

  work pop 3 push 1 {
    auto red = pop();
    auto green = pop();
    auto blue = pop();
    merge_check_(red, green);
    merge_check_(red, blue);
    vector3<T>[red.height][red.width] dst;
    forall (y, x : dst) {
      dst[y][x].r = colour_lane_(red[y][x], 0);
      dst[y][x].g = colour_lane_(green[y][x], 0);
      dst[y][x].b = colour_lane_(blue[y][x], 0);
    }
    push(dst);
  }
}

// Makes an image with alpha of four grey ones of the same size: red, green, blue, then alpha.
T[][] -> vector4<T>[][] filter MergeChannels4<T> {
  init { assert(lanes<T> == 1, "the channels to merge must be grey images"); }

  work pop 4 push 1 {
    auto red = pop();
    auto green = pop();
    auto blue = pop();
    auto alpha = pop();
    merge_check_(red, green);
    merge_check_(red, blue);
    merge_check_(red, alpha);
    vector4<T>[red.height][red.width] dst;
    forall (y, x : dst) {
      dst[y][x].r = colour_lane_(red[y][x], 0);
      dst[y][x].g = colour_lane_(green[y][x], 0);
      dst[y][x].b = colour_lane_(blue[y][x], 0);
      dst[y][x].a = colour_lane_(alpha[y][x], 0);
    }
    push(dst);
  }
}
