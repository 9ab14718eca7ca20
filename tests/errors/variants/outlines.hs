T -> T filter Plain<T>(int size, float gain = 1) { work pop 1 push 1 { push(pop()); } }
T -> T pipeline Unknown<T> implements Plane { add Identity(); }
int -> int pipeline NotGeneric(int size, float gain) implements Plain { add Identity(); }
T -> T pipeline Fewer<T>(int size) implements Plain { add Identity(); }
T -> T pipeline Renamed<T>(int size, float factor) approximates Plain { add Identity(); }
T -> T pipeline Elsewhere<T>(int size, float gain) implements Plain on fpga { add Identity(); }
T -> T pipeline Second<T>(int size, float gain) implements Elsewhere { add Identity(); }
int -> int pipeline Top { add Plain(1) on cl0; }
