// One picture of a whole sound: time runs to the right, and frequency upwards to half the rate.
//   hsc spectrogram.hs -o spectrogram && ./spectrogram speech.wav speech.png
// Build with -D size=N for N / 2 + 1 rows, and with -D hop=N for a column every N samples.

import signal;

// Gathers all spectra as the columns of one array. Whenever they outgrow `width`, neighbours are
// merged, each keeping the higher level, so a sound may be of any length.
float -> float[][] stateful filter Gather(int rows, int width) {
  int room = max(width, 2) / 2 * 2;
  float[room][rows] columns;
  long count, span = 1; // spectra so far, and in each column

  init { assert(width >= 2, "width must be at least 2"); }

  work pop rows {
    if (count == span * room) {
      for (int x = 0; x < room / 2; x++)
        for (int y = 0; y < rows; y++)
          columns[x][y] = max(columns[2 * x][y], columns[2 * x + 1][y]);
      span *= 2;
    }
    int x = (int)(count / span);
    if (count % span == 0) {
      for (int y = 0; y < rows; y++) columns[x][y] = pop();
    } else {
      for (int y = 0; y < rows; y++) columns[x][y] = max(columns[x][y], pop());
    }
    count++;
  }

  finish push 1 {
    float[rows][(int)((count + span - 1) / span)] levels;
    forall (y, x : levels) levels[y][x] = columns[x][rows - 1 - y];
    push(levels);
  }
}

// From black at 0, through purple, red and yellow, to white at 1.
uchar3 heat(float level) {
  float blue = max(0.6 - 2.4 * abs(level - 0.25), 4 * level - 3);
  return saturate<uchar3>(255 * float3(2 * level, 2.5 * level - 1.25, blue));
}

// Lights the `range` decibels below full scale.
float[][] -> uchar3[][] filter Paint(float range) {
  init { assert(range > 0, "range must be positive"); }

  work pop 1 push 1 {
    auto levels = pop();
    uchar3[levels.height][levels.width] picture;
    forall (y, x : picture) picture[y][x] = heat(1 + levels[y][x] / range);
    push(picture);
  }
}

float -> uchar3[][] pipeline Spectrogram(int size = 1024, int hop = 128, int width = 2048,
                                         float range = 110) {
  int rows = size / 2 + 1;
  add PadEnd(size - 1); // so that a frame starts at every hop
  add Stft(size, hop);
  add Slice(size, 0, rows);
  add Gain(4.0 / size); // a full-scale sine is then at 0 dB
  add Decibels;
  add Gather(rows, width);
  add Paint(range);
}
