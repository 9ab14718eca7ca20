// A wide stencil runs faster on planes than on pixels, whose lanes it would part at every tap. Here
// the planes share one array, in which row y * lanes + c holds lane c of the image's row y.

scalar<T>[][] planes_of_<T>(T[][] image) {
  if (lanes<T> == 1) return image;
  else {
    scalar<T>[image.height * lanes<T>][image.width] planes;
    forall (y, x : image)
      for (int c = 0; c < lanes<T>; c++) planes[y * lanes<T> + c][x] = image[y][x][c];
    return planes;
  }
}

T[][] planes_merged_<T>(scalar<T>[][] planes) {
  T[planes.height / lanes<T>][planes.width] image;
  forall (y, x : image) {
    if (lanes<T> == 1) image[y][x] = planes[y][x];
    else for (int c = 0; c < lanes<T>; c++) image[y][x][c] = planes[y * lanes<T> + c][x];
  }
  return image;
}

// The row of the same plane that lies `down` below `row`, clamped at the image's top and bottom.
int planes_row_<T>(scalar<T>[][] planes, int row, int down) {
  return clamp(row / lanes<T> + down, 0, planes.height / lanes<T> - 1) * lanes<T> + row % lanes<T>;
}

// The planes of `image` as floats, with `margin` copies of the edge on every side.
float[][] planes_padded_<T>(T[][] image, int margin) {
  auto src = clamped(image);
  floats<T>[src.height + 2 * margin][src.width + 2 * margin] wide;
  forall (y, x : wide) wide[y][x] = src[y - margin][x - margin];
  return planes_of_(wide);
}

floats<T> planes_pixel_<T>(float[][] planes, int y, int x) {
  floats<T> pixel;
  if (lanes<T> == 1) pixel = planes[y][x];
  else for (int c = 0; c < lanes<T>; c++) pixel[c] = planes[y * lanes<T> + c][x];
  return pixel;
}

float planes_total_<T>(T pixel) {
  float total;
  if (lanes<T> == 1) total = pixel;
  else for (int c = 0; c < lanes<T>; c++) total += pixel[c];
  return total;
}
