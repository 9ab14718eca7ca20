// Scales a sample from one white to another. Integers round half up, and clamp.
To convert_sample_<To, From>(From sample) {
  if (white<To> == white<From>)
    return (To)sample;
  else if (white<To> == 1)
    return (To)sample / white<From>;
  else if (white<From> == 1)
    return (To)((double)sample * white<To> + 0.5);
  else if (white<To> % white<From> == 0)
    return (To)(sample * (white<To> / white<From>));
  else
    return (To)(((uint)sample * white<To> + white<From> / 2) / white<From>);
}

// Between integer depths, the luma keeps the fraction that Gray would round away.
To convert_luma_<To, From>(From pixel) {
  if (white<To> == white<From>)
    return (To)gray_of_(pixel);
  else if (white<To> == 1 || white<From> == 1)
    return convert_sample_<To, float>(gray_of_((floats<From>)pixel) / white<From>);
  else
    return (To)((double)gray_sum_(pixel) / 32768 * white<To> / white<From> + 0.5);
}

To convert_pixel_<To, From>(From pixel) {
  To result;
  if (lanes<To> == 1 && lanes<From> > 1) {
    result = convert_luma_<To, From>(pixel);
  } else if (lanes<From> == 1) {
    result = (To)convert_sample_<scalar<To>, From>(pixel);
  } else {
    for (int lane = 0; lane < min(lanes<To>, lanes<From>); lane++)
      result[lane] = convert_sample_<scalar<To>, scalar<From>>(pixel[lane]);
  }
  if (lanes<To> == 4 && lanes<From> < 4) result[3] = white<To>;
  return result;
}

// Changes the pixel type to `To`, by the rules that convert files.
// Samples scale from white to white and round. Colour becomes grey by BT.601, and grey is copied
// to each colour. Alpha is dropped where it has no place, and opaque where it is missing.
// Example: Convert<float>
From[][] -> To[][] filter Convert<To, From> {
  work pop 1 push 1 {
    auto src = pop();
    To[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = convert_pixel_<To, From>(src[y][x]);
    push(dst);
  }
}
