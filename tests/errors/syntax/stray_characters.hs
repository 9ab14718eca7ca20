#include <stdio.h>
void -> void filter Main {
  work {
    int x = 1 @ 2;
    float π = 3;
  }
}
