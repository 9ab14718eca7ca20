// Raises each sample, as a fraction of white, to the power `gamma`. Alpha stays as it is.
// `gamma` is positive. As in OpenCV and scikit-image, above 1 darkens and below 1 brightens; so 2.2
// makes a photograph roughly linear, and 1 / 2.2 undoes that. Negative floats give 0.
// Example: Gamma(0.5)
T[][] -> T[][] filter Gamma<T>(float gamma = 2.2) {
  scalar<T>[tone_table_size_<T>()] table;

  init {
    assert(gamma > 0, "gamma must be positive");
    for (int v = 0; v < table.length; v++)
      table[v] = saturate<scalar<T>>(white<T> * pow((float)v / white<T>, gamma));
  }

  work pop 1 push 1 {
    auto src = pop();
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      if (white<T> == 1)
        dst[y][x] = colour_with_alpha_of_(pow(max(src[y][x], 0), gamma), src[y][x]);
      else
        dst[y][x] = tone_look_up_(table, src[y][x]);
    }
    push(dst);
  }
}
