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
