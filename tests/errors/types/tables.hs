static {
  String NAME = "tables.txt";
  int[2] MISSING = init_array_1D_int("missing.txt", 2);
  int[2] COMPUTED = init_array_1D_int(NAME, 2);
  int[2] FRACTION = init_array_1D_int("tables.txt", 2);
  float[3] SHORT = init_array_1D_float("tables.txt", 3);
}

void -> void filter Main {
  work {}
}
