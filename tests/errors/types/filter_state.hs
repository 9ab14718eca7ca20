float noise() { return random() - 0.5; }

int -> int pipeline Main {
  float a = random();
  float b = noise();
  int c = iter();
}
