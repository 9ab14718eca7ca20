// 2^15 times the luma of an integer pixel, with OpenCV's weights.
int gray_sum_<T>(T pixel) { return 9798 * pixel.r + 19235 * pixel.g + 3735 * pixel.b; }

// The BT.601 luma of a pixel.
scalar<T> gray_of_<T>(T pixel) {
  if (lanes<T> == 1)
    return pixel;
  else if (white<T> == 1)
    return 0.299 * pixel.r + (0.587 * pixel.g) + 0.114 * pixel.b;
  else
    return (scalar<T>)((gray_sum_(pixel) + 16384) >> 15);
}

// Turns colour into grey, with the weights of BT.601: 0.299 red, 0.587 green and 0.114 blue.
// Alpha is dropped, and a grey image passes through.
// Example: Gray
T[][] -> scalar<T>[][] filter Gray<T> {
  work pop 1 push 1 {
    auto src = pop();
    if (lanes<T> == 1) {
      push(src);
    } else {
      scalar<T>[src.height][src.width] dst;
      forall (y, x : dst) dst[y][x] = gray_of_(src[y][x]);
      push(dst);
    }
  }
}
