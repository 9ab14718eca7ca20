// Filters that map each level to another.

import "tone/invert.hs";
