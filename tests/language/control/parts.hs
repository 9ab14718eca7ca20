void -> int filter Count {
  int next = 1;
  work push 1 { push(next++); }
}

int -> void filter Line(int length) {
  work pop length {
    print(pop());
    for (int k = 1; k < length; k++) print(" " + pop());
    println();
  }
}
