// flags: --top Mian
void -> void filter Main { work { println(1); } }
