// `import signal;` gives filters for audio and radio. docs/signal.md lists them.
//
// Frequencies are in hertz and times in seconds. `rate` is the number of samples a second at the
// filter's input. A name that ends in an underscore is private to the library.

import "signal/basic.hs";
import "signal/biquad.hs";
import "signal/blocks.hs";
import "signal/chirp.hs";
import "signal/cosine.hs";
import "signal/demodulation.hs";
import "signal/fir.hs";
import "signal/first_order.hs";
import "signal/fourier.hs";
import "signal/level.hs";
import "signal/matrix.hs";
import "signal/oscillator.hs";
import "signal/resampling.hs";
import "signal/windows.hs";
