// input: uchar image
// output: pam
// Loops whose iterations are kept apart by less than meets the eye.

// Every column needs the row's first element as it was before any column changed it.
uchar[][] -> uchar[][] filter FromFirst {
  work pop 1 push 1 {
    auto image = pop();
    forall (y : image.height) {
      uchar first = image[y][0];
      forall (x : image.width) image[y][x] = (uchar)(image[y][x] - first + 7);
    }
    push(image);
  }
}

// Only the condition keeps a row out of the next one's elements.
uchar[][] -> uchar[][] filter Flattened {
  work pop 1 push 1 {
    auto src = pop();
    int h = src.height, w = src.width;
    uchar[h * w + 100] flat;
    forall (y : h, x : w + 100) {
      if (x < w) flat[y * w + x] = (uchar)(src[y][x] + y);
    }
    forall (y, x : src) src[y][x] = flat[y * w + x];
    push(src);
  }
}

uchar[][] -> uchar[][] pipeline Owners {
  add FromFirst;
  add Flattened;
}
