// A mono receiver for FM broadcasts: IQ samples in, audio at 48 kHz out.
//   hsc fm_receiver.hs -o fm && ./fm --input-rate 2400000 station.cu8 audio.wav
// Build with -D rate=HZ for another input rate, and with -D offset=HZ for a station that is so far
// above the centre of the recording. `--tau 50e-6` suits stations outside the Americas.

import signal;

complex -> float pipeline FmReceiver(int rate = 2400000, float offset = 0, float tau = 75e-6,
                                     float volume = 1) {
  int channel_rate = 240000, audio_rate = 48000;

  if (offset != 0) add Mixer(-offset, rate);
  add Resample(channel_rate, rate, lobes = 6);
  add FmDemodulator(channel_rate, deviation = 75000);
  // The audio ends at 15 kHz, and the stereo pilot is at 19.
  add LowPass(16500, channel_rate, taps = 161, decimation = channel_rate / audio_rate);
  add Deemphasis(audio_rate, tau);
  add Gain(volume);
}
