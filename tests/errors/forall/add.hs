int -> int pipeline Chain {
  forall (i : 3) add Identity<int>;
}
