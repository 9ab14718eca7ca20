struct Named { String name; }

int length(String text) { return 0; }

String -> void filter Main(String[2] names) {
  String title;
  work pop 1 {
    title = "late";
    auto text = "late";
  }
}
