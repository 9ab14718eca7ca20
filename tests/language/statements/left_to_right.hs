// arguments: -i 1
// Operands are evaluated left to right, also around a fused multiply-add.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

void->void pipeline Main {
  add Count(1);
  add int->void filter {
    work pop 10 {
      println(pop() - pop());
      println(peek(0) * 100 + pop() * 10 + peek(0));
      println((float)pop() + (float)pop() * (float)pop());
      println((float)pop() * (float)pop() - (float)pop());
      int[2] a;
      int i = 0;
      a[i++] = i + pop();
      println(a[0] + " " + a[1]);
    }
  }
}
