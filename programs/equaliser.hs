// A five-band equaliser for sound. Each band's option is in decibels.
//   hsc equaliser.hs -o equaliser && ./equaliser --bass 6 --treble -3 --rate 44100 in.wav out.wav
// The output is mono. Build with --top 'Bands<float2>' for stereo.

import signal;

T -> T pipeline Bands<T>(float bass = 0, float low = 0, float middle = 0, float high = 0,
                         float treble = 0, float rate = 48000) {
  add LowShelf(100, bass, rate);
  add Peaking(300, low, rate);
  add Peaking(1000, middle, rate);
  add Peaking(3000, high, rate);
  add HighShelf(min(8000, 0.45 * rate), treble, rate);
}

float -> float pipeline Equaliser(float bass = 0, float low = 0, float middle = 0, float high = 0,
                                  float treble = 0, float rate = 48000) {
  add Bands(bass, low, middle, high, treble, rate);
}
