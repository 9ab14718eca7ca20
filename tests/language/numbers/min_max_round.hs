// arguments: -i 1
// min and max give their second operand when a NaN is compared; round is floor(x + 0.5).
void->void filter Main(float zero = 0, uchar a = 200) {
  work {
    float nan = zero / zero;
    println(min(nan, 1.0));
    println(min(1.0, nan));
    println(max(nan, 1.0));
    println(max(1.0, nan));
    println(round(zero + 2.5));
    println(round(zero - 2.5));
    println(floor(zero - 0.5));
    println(ceil(zero + 0.5));
    uchar b = 7;
    uchar narrow = max(a, b);
    println(narrow);
    println(clamp(a, 0, 100));
    println(abs(b - a) / 2);
  }
}
