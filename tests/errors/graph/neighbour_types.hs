int->int pipeline Main {
  add Identity<int>;
  add Identity<float>;
  add Identity<uchar[][]>;
}
