// arguments: -i 1
// A literal takes the type that it meets, and C spellings are accepted.
void->void filter Main {
  work {
    println(010);
    println(0x10);
    println(2147483648);
    println(18446744073709551615);
    double exact = 0.1;
    float rounded = 0.1;
    println(exact * 1e10);
    println((double)rounded * 1e10);
    println(.5 + 5. + +1);
    uchar fits = 255;
    println(fits);
  }
}
