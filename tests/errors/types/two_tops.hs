void -> void filter One { work { println(1); } }
void -> void filter Two { work { println(2); } }
