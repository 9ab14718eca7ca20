// arguments: -i 10
import "parts.hs";

// The dynamic rate leaves the source a steady state of one item.
int -> int filter Pass { work pop 1 push * { push(pop()); } }

// 1 to 10 becomes 10 26, then 19 and the two items' count.
int -> int filter Blocks {
  work pop 4 push 1 { push(pop() + pop() + pop() + pop()); }
  finish push 3 {
    int left = remaining();
    int sum = 0;
    while (remaining() > 0) sum += pop();
    push(sum);
    push(left);
  }
}

// Its first firing lacks input until Blocks has finished. The second lacks it for good.
int -> int filter Gather {
  int firings;
  work pop * push 1 {
    firings++;
    int sum = 0;
    while (sum < 50) sum += pop();
    push(sum);
  }
  finish push 3 { push(firings); push(remaining()); push(peek(0)); }
}

// Only its finish pushes.
int -> int filter Digits {
  int all;
  work pop 1 { all = 10 * all + pop(); }
  finish push 1 { push(all); }
}

void -> void pipeline Main {
  add Count;
  add Pass;
  add Blocks;
  add Gather;
  add Digits;
  add Line(1);
}
