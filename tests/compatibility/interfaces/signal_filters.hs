// Prints signal_filters.expected.
import signal;

void -> void pipeline Main {
  add Oscillator(1000, 8000);
  add RealPart;
  add LowPass(2000, 8000, taps = 9, window = HAMMING);
  add Delay(1);
  add Gain(1000);
  add Downsample(3);
  add float -> void filter { work pop 1 { println((int)pop()); } }
}
