int -> int pipeline Main {
  String text = "a";
  for (int i = 0; i < 40; i++) text = text + text;
  add Identity<int>;
}
