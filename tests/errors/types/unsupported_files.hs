static { float[4] TAPS = init_array_1D_float("taps.txt", 4); }

void -> void pipeline Main(String path) {
  add FileReader<float>(path);
  add FileWriter<float>("out.raw");
}
