// arguments: -i 1
// A cast between integers wraps.
void->void filter Main(int v = 300, int minus = -1) {
  work {
    println((uchar)v);
    println((char)(v - 100));
    println((short)(v * 200));
    println((ushort)minus);
    println((uint)minus);
    println((ulong)minus);
    println((long)(uint)minus);
    println((int)((long)v << 31));
  }
}
