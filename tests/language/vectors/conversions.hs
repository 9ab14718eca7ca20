// arguments: -i 1
// Conversions and functions work lane by lane, and narrow lanes promote.
void->void filter Main(float gain = 1.5) {
  work {
    uchar3 p = uchar3(1, 101, 200);
    uchar3 q = saturate<uchar3>(p * gain);
    println(q.r + " " + q.g + " " + q.b);
    auto sum = p + p;
    println(sum.b);
    uchar3 cut = (uchar3)sum;
    println(cut.b);
    float2 roots = sqrt(float2(4, 6) * float2(4, gain));
    println(roots.x + " " + roots.y);
    float2 logs = log(float2(1, gain + 0.5));
    println(logs.x + " " + logs.y);
    uchar3 least = min(p, q);
    println(least.g);
  }
}
