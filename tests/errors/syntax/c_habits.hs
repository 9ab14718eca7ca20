int counter = 0;

void habits(int n) {
  int table[4];
  if (n = 3) n++;
  switch (n) { case 1: break; }
  int[2] pair;
  pair = {1, 2};
}
