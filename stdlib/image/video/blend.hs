// Mixes each two pictures into one: (1 - weight) times the first, plus `weight` times the second.
// `weight` is from 0 to 1. Alpha is mixed too. The result has the first one's size. If the sizes
// differ, which OpenCV's addWeighted refuses, the top left corners meet, and what the second does
// not cover stays as it is.
T[][] -> T[][] filter Blend<T>(float weight = 0.5) {
  init { assert(weight >= 0 && weight <= 1, "weight must be from 0 to 1"); }

  work pop 2 push 1 {
    auto first = pop();
    auto second = padded(pop(), (T)0);
    T[first.height][first.width] dst;
    forall (y, x : dst) {
      float share = y < second.height && x < second.width ? weight : 0;
      dst[y][x] = saturate<T>((1 - share) * first[y][x] + (share * second[y][x]));
    }
    push(dst);
  }
}
