complex[] -> complex filter Main {
  work pop 1 push 1 {
    complex[] factors = pop();
    complex product = 1;
    forall (k : factors) product *= factors[k];
    push(product);
  }
}
