// The steps that each number takes to reach 1, if even ones are halved and odd ones tripled and
// raised by 1. Both the branch and the loop diverge. Every ushort gets there within 339 steps, and
// stays below 2^30 on the way.
// Sizes: 32..1000000

ushort[] -> ushort[] filter Collatz {
  work pop 1 push 1 {
    auto numbers = pop();
    ushort[numbers.length] steps;
    forall (i : steps) {
      int number = numbers[i];
      int count = 0;
      while (number > 1) {
        if (number % 2 == 0) number /= 2;
        else number = 3 * number + 1;
        count++;
      }
      steps[i] = (ushort)count;
    }
    push(steps);
  }
}
