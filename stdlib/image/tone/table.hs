// Tables with an entry for each level of a sample.

// Integers go through a table, while floats are computed.
int tone_table_size_<T>() { return white<T> == 1 ? 1 : white<T> + 1; }

// Replaces each integer sample but alpha by its entry in the table.
T tone_look_up_<T>(scalar<T>[] table, T pixel) {
  for (int lane = 0; lane < colour_count_<T>(); lane++)
    pixel = colour_with_lane_(pixel, lane, table[colour_lane_(pixel, lane)]);
  return pixel;
}

// Which of `count` even levels from 0 to white a sample is at. Floats take the nearest.
int tone_level_<S>(S sample, int count) {
  if (white<S> == 1)
    return clamp(saturate<int>(sample * (count - 1)), 0, count - 1);
  else
    return sample;
}
