// A five-band equaliser for sound. Each band's option is in decibels.
//   hsc equaliser.hs -o equaliser && ./equaliser --bass 6 --treble -3 in.wav out.wav
// The output is stereo. Build with --top 'Equaliser<float>' for mono.

import signal;

T -> T pipeline Equaliser<T>(float bass = 0, float low = 0, float middle = 0, float high = 0,
                             float treble = 0, float volume = 0) {
  float rate = input_rate();
  assert(rate >= 8000, "the sound must have at least 8000 samples a second");

  add LowShelf(100, bass, rate);
  add Peaking(300, low, rate);
  add Peaking(1000, middle, rate);
  add Peaking(3000, high, rate);
  add HighShelf(min(8000, 0.45 * rate), treble, rate);
  add Gain(from_decibels(volume));
}

float2 -> float2 pipeline Stereo(float bass = 0, float low = 0, float middle = 0, float high = 0,
                                 float treble = 0, float volume = 0) {
  add Equaliser(bass, low, middle, high, treble, volume);
}
