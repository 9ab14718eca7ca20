// arguments: -i 1
// saturate rounds to nearest even and clamps; to a float it only converts.
void->void filter Main(float half = 0.5, int big = 70000) {
  work {
    for (int k = 0; k < 4; k++) println(saturate<uchar>(k + half));
    println(saturate<uchar>(255 + half));
    println(saturate<char>(-1 - half));
    println(saturate<uchar>(-big));
    println(saturate<short>(big));
    println(saturate<short>(-big));
    println(saturate<ushort>(big));
    println(saturate<int>((uint)(-big)));
    println(saturate<uint>(-big));
    println(saturate<float>(big + half));
  }
}
