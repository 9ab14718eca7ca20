// Pictures of a sound: time runs to the right, and frequency upwards to half the sample rate.
//   hsc spectrogram.hs -o spectrogram
//   ./spectrogram -i 1 speech.wav first.png      the first picture
//   ./spectrogram speech.wav page%04d.png        every whole picture
// A picture takes (columns - 1) * hop + size samples. Choose those three with -D.

import signal;

// From black at 0, through purple, red and yellow, to white at 1.
uchar3 heat(float level) {
  float blue = max(0.6 - 2.4 * abs(level - 0.25), 4 * level - 3);
  return saturate<uchar3>(255 * float3(2 * level, 2.5 * level - 1.25, blue));
}

// Draws spectra as columns. The top `range` decibels below full scale are lit.
float -> uchar3[][] filter Draw(int rows, int columns, float range) {
  init { assert(range > 0, "range must be positive"); }

  work pop rows * columns push 1 {
    uchar3[rows][columns] picture;
    forall (y, x : picture) picture[y][x] = heat(1 + peek(x * rows + rows - 1 - y) / range);
    push(picture);
    for (int n = 0; n < rows * columns; n++) pop();
  }
}

float -> uchar3[][] pipeline Spectrogram(int columns = 400, int size = 512, int hop = 128,
                                         float range = 100) {
  int rows = size / 2 + 1;
  add Stft(size, hop);
  add Slice(size, 0, rows);
  add Gain(4.0 / size);  // a full-scale sine is then at 0 dB
  add Decibels;
  add Draw(rows, columns, range);
}
