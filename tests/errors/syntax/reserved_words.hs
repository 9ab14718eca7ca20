void words() {
  int uchar = 1;
  float body = 2;
  int forall = 3;
}
