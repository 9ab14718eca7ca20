// arguments: -i 1
// The math functions, at points where six decimals leave no doubt.
void->void filter Main(float one = 1) {
  work {
    println(exp(one - 1));
    println(log(2 * one));
    println(sin(one));
    println(cos(one));
    println(atan2(one, one));
    println(sqrt(one * 9));
    println(saturate<int>(pow(2 * one, 10.0)));
  }
}
