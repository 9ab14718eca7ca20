void -> void filter Main {
  work {
    println("no end);
    println("\q");
    println('ab');
  }
}
