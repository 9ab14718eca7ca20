// The smoothing family.
