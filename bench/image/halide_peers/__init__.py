"""The workloads in Halide. Only the Python that has the `halide` package imports these."""
