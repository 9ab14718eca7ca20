// Filters that map each level to another.

import "tone/clahe.hs";
import "tone/equalize.hs";
import "tone/gamma.hs";
import "tone/histogram.hs";
import "tone/invert.hs";
import "tone/levels.hs";
import "tone/lut.hs";
import "tone/normalize.hs";
import "tone/table.hs";
