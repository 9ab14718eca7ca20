// arguments: -i 1
// Comparisons and ?: work lane by lane; any and all reduce them.
void->void filter Main(int k = 2) {
  work {
    int3 v = int3(1, 2, 3);
    println(any(v > k));
    println(all(v > k));
    println(all(v > k - 2));
    println(any(v == 7));
    int3 chosen = v >= k ? v * 10 : -v;
    println(chosen.x + " " + chosen.y + " " + chosen.z);
  }
}
