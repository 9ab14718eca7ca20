int[] -> int[] filter Outer {
  work pop 1 push 1 {
    auto src = pop();
    int[src.length] dst;
    int[] whole;
    int scratch, next, halved;
    forall (i : src) {
      scratch = 2 * src[i];
      dst[i] = scratch;
    }
    forall (i : src) whole = src;
    forall (i : src) dst[i] = next++;
    forall (i : src) halved /= 2;
    push(dst);
  }
}
