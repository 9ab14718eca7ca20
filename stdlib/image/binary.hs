// The binary family.
