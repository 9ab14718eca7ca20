// Filters that change how a pixel is represented.

import "colour/gray.hs";
