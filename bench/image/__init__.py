"""Image workloads, and the CPU peers that they are measured against."""
