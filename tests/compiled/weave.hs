// input: uchar video
// output: pam
// Each pixel chooses among whole images: by a condition, and by a place in the peek window.

uchar[][] -> uchar[][] filter Weave {
  work peek 3 pop 1 push 1 {
    auto older = peek(0);
    auto newer = peek(1);
    uchar[older.height][older.width] dst;
    forall (y, x : dst) {
      auto field = y % 2 == 0 ? older : newer;
      auto chosen = padded(peek(older[y][x] % 3), 9);
      dst[y][x] = (uchar)(field[y][x] + chosen[y - 1][x + 1] + (x > 5 ? newer : older)[y][x]);
    }
    push(dst);
    pop();
  }
}
