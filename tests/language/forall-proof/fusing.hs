// arguments: -i 1
// 4097 * 4097 needs 25 bits, so its last 1 survives only where the multiply-add is fused.
void add_square(float[] sums, int at, float value) { sums[at] += value * value; }

void -> void filter Fusing(int zero = 0) {
  work {
    float value = 4097 + zero, start = -16785408.0;
    float sum = start;
    float[2] own = {start, start};
    float[1] shared = {start};
    forall (i : 2) {
      add_square(own, i, value);
      if (i == 0) {
        sum += value * value;
        add_square(shared, zero, value);
      }
    }
    println(own[1]);
    println(sum);
    println(shared[0]);

    // The helper still fuses where it is no reduction.
    shared[0] = start;
    add_square(shared, 0, value);
    println(shared[0]);
  }
}
