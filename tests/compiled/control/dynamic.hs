struct Record { int key; short[3] parts; }
struct Row { int tag; int[] cells; }

int->int filter Odd { work pop 1 push * { int x = pop(); if ((x & 1) != 0) push(x); } }

// Its last firing changes fields and then runs out of input.
int->int filter Runs {
  int total, firings;
  int[40] seen;
  int[] history;
  prework pop * push 1 { total = pop(); push(-1); }
  work pop * push * {
    int length = pop() & 31;
    firings++;
    seen[length]++;
    int[length + 1] latest;
    history = latest;
    push(length);
    for (int k = 0; k < length; k++) total += peek(1) ^ pop();
    println("runs " + total);
  }
  finish push 44 {
    push(total); push(firings); push(history.length); push(remaining());
    for (int k = 0; k < 40; k++) push(seen[k]);
  }
}

int->int filter Blocks(int n) {
  work pop n push 1 { int sum = 0; for (int k = 0; k < n; k++) sum += pop(); push(sum); }
  finish push 2 {
    if (remaining() > 0) push(peek(remaining() - 1));
    int sum = 0;
    while (remaining() > 0) sum ^= pop();
    push(sum);
  }
}

int->int filter Count { work pop 1 push 1 { push(pop() + iter()); } finish push 1 { push(iter()); } }

int->int filter Tree {
  int parse(int depth) pop * push * {
    int x = pop();
    if (depth > 5 || (x & 3) == 0) return x;
    push(depth);
    return parse(depth + 1) - parse(depth + 1);
  }
  work pop * push * { push(parse(0)); }
}

int->int filter Reverse(int n) {
  void flip(int left) pop * push * {
    int x = pop();
    if (left > 1) flip(left - 1);
    push(x);
  }
  prework pop 2 push 2 { flip(2); }
  work pop n push n { flip(n); }
}

int->int pipeline Records {
  add int->Record filter {
    work pop * push 1 {
      Record record;
      record.key = pop();
      for (int k = 0; k < (record.key & 3); k++) record.parts[k] = (short)pop();
      push(record);
    }
  }
  add Record->Row filter {
    work peek * pop * push * {
      Record next = peek(1), own = pop();
      Row row;
      int[(own.key & 7) + 1] cells;
      cells[0] = own.parts[1] + next.parts[0];
      row.tag = next.key;
      row.cells = cells;
      if (own.key > next.key) push(row);
    }
  }
  add Row->int filter {
    work pop * push * {
      Row first = pop(), second = pop();
      push(first.tag - second.tag);
      for (int k = 0; k < first.cells.length; k++) push(first.cells[k] + second.cells[0]);
    }
  }
}

int->void splitjoin Dynamic(String folder) {
  split duplicate;
  for (int k = 0; k < 6; k++) add pipeline {
    if (k == 0) { add Odd; add Blocks(7); }
    if (k == 1) add Runs;
    if (k == 2) { add Blocks(3); add Count; }
    if (k == 3) add Tree;
    if (k == 4) add Reverse(5);
    if (k == 5) add Records;
    add FileWriter<int>(folder + "/" + k + ".raw");
  }
  join roundrobin(0);
}
