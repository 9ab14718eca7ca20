void -> float[] filter Noise {
  int last;

  void remember(int value) { last = value; }

  work push 1 {
    float[16] a;
    forall (i : a) a[i] = random();
    forall (i : a) remember(i);
    push(a);
  }
}
