// Applies each math function to arguments of its own. The order is that of test_math.py's table.
T -> T filter Functions<T> {
  work pop 24 push 20 {
    push(exp(pop()));
    push(exp2(pop()));
    push(log(pop()));
    push(log2(pop()));
    push(log10(pop()));
    push(pow(pop(), pop()));
    push(sin(pop()));
    push(cos(pop()));
    push(tan(pop()));
    push(asin(pop()));
    push(acos(pop()));
    push(atan(pop()));
    push(atan2(pop(), pop()));
    push(sinh(pop()));
    push(cosh(pop()));
    push(tanh(pop()));
    push(hypot(pop(), pop()));
    push(cbrt(pop()));
    push(trunc(pop()));
    push(fmod(pop(), pop()));
  }
}
