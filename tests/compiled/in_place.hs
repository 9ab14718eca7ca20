// Updates in place must not be seen through copies, views or a splitter's other branch.
// input: uchar image
// output: pam

uchar[][] -> uchar[][] filter Overwrite {
  work pop 1 push 3 {
    auto image = pop();
    auto original = image;
    auto snapshot = clamped(image);
    forall (y, x : image) image[y][x] += snapshot[y - 1][x + 1];
    push(image);
    forall (y, x : image)
      if (image[y][x] > 100) image[y][x] ^= 0x55;
    image[0][0] = 7;
    forall (x : image.width) image[image.height - 1][x] *= 3;
    push(image);
    push(original);
  }
}

uchar[][] -> uchar[][] filter SwapColumnPairs {
  work pop 1 push 1 {
    auto image = pop();
    forall (y : image.height, x : image.width / 2) {
      uchar left = image[y][2 * x];
      image[y][2 * x] = image[y][2 * x + 1];
      image[y][2 * x + 1] = left;
    }
    push(image);
  }
}

uchar[][] -> uchar[][] splitjoin InPlace {
  split duplicate;
  add Overwrite;
  add SwapColumnPairs;
  add Identity<uchar[][]>;
  join roundrobin(3, 1, 1);
}
