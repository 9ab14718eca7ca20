// A plain copy. With no arithmetic at all, it measures what moving the data costs.
// Sizes: 8000..8000000

uint[] -> uint[] filter Transfer {
  work pop 1 push 1 {
    auto src = pop();
    uint[src.length] dst;
    forall (i : dst) dst[i] = src[i];
    push(dst);
  }
}
