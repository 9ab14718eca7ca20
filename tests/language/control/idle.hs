// arguments: -i 100
// After three items the filter fires in vain, which must not keep the run from ending.
import "parts.hs";

void -> void pipeline Main {
  add Count;
  add int -> int filter {
    int taken;
    work pop * push * { for (; taken < 3; taken++) push(pop()); }
  }
  add Line(1);
}
