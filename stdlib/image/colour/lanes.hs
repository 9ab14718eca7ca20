// Access to a pixel's channels that also works where it has only one.

scalar<T> colour_lane_<T>(T pixel, int lane) {
  if (lanes<T> == 1)
    return pixel;
  else
    return pixel[lane];
}

T colour_with_lane_<T>(T pixel, int lane, scalar<T> value) {
  if (lanes<T> == 1)
    pixel = value;
  else
    pixel[lane] = value;
  return pixel;
}

// The number of lanes besides alpha.
int colour_count_<T>() { return min(lanes<T>, 3); }

// The first three channels. Grey is copied to each.
float3 colour_triple_<T>(T pixel) {
  if (lanes<T> < 3)
    return float3(pixel, pixel, pixel);
  else
    return float3(pixel[0], pixel[1], pixel[2]);
}

// The pixel with its first three channels replaced, rounded and clamped.
T colour_with_triple_<T, V>(T pixel, V triple) {
  if (lanes<T> >= 3)
    for (int lane = 0; lane < 3; lane++) pixel[lane] = saturate<scalar<T>>(triple[lane]);
  return pixel;
}

T colour_with_alpha_of_<T>(T pixel, T original) {
  if (lanes<T> == 4) pixel[3] = original[3];
  return pixel;
}
