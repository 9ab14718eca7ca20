int[] -> int[] filter Reductions {
  work pop 1 push 1 {
    auto src = pop();
    int[256] bins;
    int running, mixed;
    uchar brightest;
    float sum;
    double weight = 0.1;
    forall (i : src) {
      running += i;
      src[i] = running;
    }
    forall (i : src) {
      mixed += src[i];
      mixed *= 2;
    }
    forall (i : src) {
      bins[src[i]] += 1;
      bins[0] = 0;
    }
    forall (i : src) brightest = (uchar)max(brightest, src[i]);
    forall (i : src) sum = (float)(sum + weight);
    push(src);
  }
}
