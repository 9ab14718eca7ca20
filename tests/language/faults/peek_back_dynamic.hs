// fault: 4: peek
void -> void pipeline Main {
  add void -> int filter { work push 1 { push(2 - iter()); } }
  add int -> void filter { work pop * { println(peek(pop())); } }
}
