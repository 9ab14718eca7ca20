"""Programs that embed hsc: a library, and hand-written kernels."""
