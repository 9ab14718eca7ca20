// The colour family.
