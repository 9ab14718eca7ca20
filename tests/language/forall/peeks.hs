// arguments: -i 2
// A forall may peek.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

void->void pipeline Main {
  add Count;
  add int->void filter {
    work peek 4 pop 2 {
      pop();
      int[3] squares;
      forall (i : squares) squares[i] = peek(i) * peek(i);
      println(squares[0] + " " + squares[2]);
      pop();
    }
  }
}
