// arguments: -i 1 --big 5000000000 --gain 0.25 --loud=true --colour 4,5,6
// Options of several types; one with no default is required.
void->void filter Main(long big, float gain = 1, boolean loud = false, int3 colour = int3(1, 2, 3)) {
  work {
    println(big + " " + gain + " " + loud + " " + colour.z);
  }
}
