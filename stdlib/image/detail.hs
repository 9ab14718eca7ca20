// The detail family.
