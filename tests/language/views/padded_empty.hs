// arguments: -i 1
// Only a padded view of an empty array can be read.
void->void filter Main(int n = 0) {
  work {
    uchar3[n][2] a;
    auto view = padded(a, uchar3(1, 2, 3));
    println(view[0][0].g + " " + view.height + " " + view.width);
  }
}
