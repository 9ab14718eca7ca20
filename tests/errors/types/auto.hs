auto guess(auto x) { return x; }

void automatic() {
  auto nothing;
  auto empty = automatic();
}
