"""The benchmarks of signal programs, and their peers."""
