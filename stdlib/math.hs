// The math functions. They are written in the language, so every device gives the same bytes.
//
// Each `float f` has a twin `double f_double`, which a call with a double picks. A name that ends
// in `_` is private. The code is straight-line so that it vectorises, and counts on `a * b + c`
// being rounded once. A constant `c_low` is what rounding left out of `c`. Polynomials are
// least-squares fits of the relative error at Chebyshev nodes. spec/math.md gives the errors.

import "math/representation.hs";
import "math/exponential.hs";
import "math/logarithm.hs";
import "math/power.hs";
import "math/quadrant.hs";
import "math/trigonometric.hs";
import "math/inverse.hs";
import "math/hyperbolic.hs";
import "math/algebraic.hs";
import "math/complex.hs";
