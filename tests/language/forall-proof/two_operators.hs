// arguments: -i 1
// Different elements of one array may be reduced by different operators.
void -> void filter Summary {
  work {
    int[3] summary = {0, 1000, 0};
    forall (i : 5000) {
      summary[0] += i % 10;
      summary[1] = min(summary[1], 7 + i % 10);
      summary[2] = max(summary[2], i % 10);
    }
    println(summary[0] + " " + summary[1] + " " + summary[2]);
  }
}
