// arguments: -i 1
// yuv and yuv16 are predeclared.
void->void filter Main(int n = 4) {
  work {
    yuv frame;
    uchar[n][n + 2] luma;
    frame.y = luma;
    frame.y[1][2] = 200;
    println(frame.y.width + " " + frame.u.width + " " + frame.y[1][2] + " " + luma[1][2]);
    yuv16 deep;
    ushort[1][1] sample = {{60000}};
    deep.v = sample;
    println(deep.v[0][0]);
  }
}
