// A mono receiver for FM broadcasts: IQ samples in, sound at 48 kHz out.
//   hsc fm_receiver.hs -o fm && ./fm --input-rate 2400000 station.cu8 sound.wav
// The rate shapes the graph, so a recording at another needs a build with, say, -D rate=1920000.
// Build with -D offset=HZ for a station that is so far above the centre of the recording.
// `--tau 50e-6` suits stations outside the Americas, and `--tau 0` turns de-emphasis off.

import signal;

complex -> float pipeline FmReceiver(int rate = 2400000, float offset = 0, float deviation = 75000,
                                     float tau = 75e-6, float volume = 1) {
  int channel_rate = 240000, audio_rate = 48000;
  assert(rate >= 180000 && rate % 100 == 0, "rate must be a multiple of 100, from 180000 up");
  assert(input_rate() == rate,
         "the input has another rate than this receiver was built for; build it with -D rate=HZ");

  if (offset != 0) add Mixer(-offset, rate);
  add Resample(channel_rate, rate, lobes = 6);
  add FmDemodulator(channel_rate, deviation);
  // The sound ends at 15 kHz, and the stereo pilot is at 19.
  add LowPass(16500, channel_rate, taps = 161, decimation = channel_rate / audio_rate);
  add Deemphasis(audio_rate, tau);
  add Gain(volume);
}
