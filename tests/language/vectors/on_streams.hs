// arguments: -i 2
// Vectors travel on streams and lie in arrays.
void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

void->void pipeline Main {
  add Count(1);
  add int->uchar3 filter {
    work pop 3 push 1 { push(uchar3((uchar)pop(), (uchar)pop(), (uchar)pop())); }
  }
  add uchar3->void filter {
    work pop 2 {
      uchar3[2] pair;
      pair[0] = pop();
      pair[1] = pop();
      pair[1].g = pair[0].b;
      println(pair[0].r + " " + pair[1].r + " " + pair[1].g + " " + pair[1].b);
    }
  }
}
