// The geometry family.
