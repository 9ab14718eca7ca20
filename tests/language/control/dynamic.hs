// arguments: -i 6
// Six items give the sink three firings and twelve give it seven, so the source stops at twelve.
import "parts.hs";

int -> int filter DropThirds {
  work pop 1 push [0, 1] {
    int item = pop();
    if (item % 3 != 0) push(item);
  }
}

// 1 2 4 5 7 8 10 11 becomes 1 1 2 2 2 4 5 5 7 7 7 7 8 10 10 10 11 11 11 11.
int -> int filter Repeat {
  work pop 1 push * {
    int item = pop();
    for (int k = 0; k <= item % 4; k++) push(item);
  }
}

// The run of 11 never ends, so nothing of it is printed.
int -> void filter Runs {
  work pop [1, *] peek * {
    int item = pop();
    print(item + " x ");
    int length = 1;
    for (; peek(0) == item; length++) pop();
    println(length);
  }
}

void -> void pipeline Main {
  add Count;
  add DropThirds;
  add Repeat;
  add Runs;
}
