// A histogram has too few bins for the brightest pixels.
// input: uchar image
// fault: 10: range

uchar[][] -> int filter Commonest {
  work pop 1 push 1 {
    auto src = pop();
    int[255] count;
    forall (y, x : src)
      count[src[y][x]] += 1;
    int best = 0;
    for (int v = 0; v < 255; v++)
      if (count[v] > count[best]) best = v;
    push(best);
  }
}
