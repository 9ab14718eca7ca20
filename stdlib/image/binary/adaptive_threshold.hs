import "../colour/gray.hs";
import "../smoothing/box.hs";

// Makes a mask under uneven light: white where a pixel is above its surroundings' mean less
// `offset`. The mean is Box(radius), with a `radius` of at least 1, and `offset` is in the pixel's
// units. For integer pixels it is rounded up, as in OpenCV. Colour is turned to grey first, and the
// result has one lane.
// Example: AdaptiveThreshold(7, 5)
T[][] -> scalar<T>[][] filter AdaptiveThreshold<T>(int radius = 5, float offset = 0) {
  init {
    assert(radius >= 1, "radius must be at least 1");
    assert(offset == offset, "offset must be a number");
  }

  work pop 1 push 1 {
    auto src = pop();
    scalar<T>[src.height][src.width] grey, dst;
    forall (y, x : grey) grey[y][x] = gray_of_(src[y][x]);
    auto mean = box_mean_(grey, radius);
    float margin = white<T> == 1 ? offset : ceil(offset);
    forall (y, x : dst) dst[y][x] = mean[y][x] - grey[y][x] < margin ? white<T> : 0;
    push(dst);
  }
}
