// Nested splitjoins of uneven weights, whose last round is partial at most lengths.
// input: int signal
// output: raw

int -> int filter Scale(int factor) {
  work pop 1 push 1 { push(factor * pop() + 1); }
}

int -> int filter Difference(int lag) {
  work peek lag + 1 pop 1 push 1 { push(peek(lag) - pop()); }
}

int -> int filter SortPair {
  work pop 2 push 2 {
    int a = pop();
    int b = pop();
    if (a < b) {
      push(a);
      push(b);
    } else {
      push(b);
      push(a);
    }
  }
}

int -> int splitjoin Transpose(int rows, int columns) {
  split roundrobin;
  for (int k = 0; k < columns; k++) add Identity<int>;
  join roundrobin(rows);
}

int -> int pipeline Shuffle {
  add Transpose(2, 3);
  add splitjoin {
    split roundrobin(3, 2, 4);
    add Scale(5);
    add SortPair;
    add splitjoin {
      split duplicate;
      add Difference(1);
      add Difference(6);
      join roundrobin;
    }
    join roundrobin(3, 2, 8);
  }
  add Difference(2);
}
