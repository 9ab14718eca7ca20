// Arrays of structs that hold open arrays, whose sizes are not small constants.
// arguments: --count 0
// arguments: --count 7

struct Row { int key; short[2] pair; int[] values; }
struct Book { Row[] rows; Row[2] covers; float[][] picture; }
struct Crate { Row[300] rows; }

Row row_of(int x) {
  Row row;
  int[x & 7] values;
  for (int i = 0; i < values.length; i++) values[i] = x >> i;
  row.key = x;
  row.pair[1] = (short)x;
  row.values = values;
  return row;
}

int digest(Row row) {
  int sum = row.key + 3 * row.pair[1] + row.pair[0] + 1000 * row.values.length;
  for (int i = 0; i < row.values.length; i++) sum = sum * 31 + row.values[i];
  return sum;
}

int digest_from(Row[] rows, int first) {
  return first >= rows.length ? first : 7 * digest(rows[first]) ^ digest_from(rows, first + 1);
}

void append(Row[] rows, Row row) {
  Row[rows.length + 1] longer;
  for (int i = 0; i < rows.length; i++) longer[i] = rows[i];
  longer[rows.length] = row;
  rows = longer;
}

int -> int filter Ring(int count) {
  Row[count + 1] rows;
  work pop 1 push 1 {
    int x = pop();
    rows[abs(x) % rows.length] = row_of(x);
    rows[0].values = rows[abs(x >> 3) % rows.length].values;
    if (rows[count].values.length > 0) rows[count].values[0] += 5;
    push(digest_from(rows, 0));
  }
}

// A variable takes the sizes of what it is assigned, whatever its declaration says.
int -> int filter Resized {
  Row[2] kept;
  work pop 1 push 2 {
    int x = pop();
    Row[3] three = {row_of(x), row_of(x + 1), row_of(x + 2)};
    Row[] some = three;
    if (x % 3 == 0) append(some, row_of(-x));
    if (x % 5 == 0) kept = some;
    if (x % 2 == 0) kept = kept;
    if (kept.length < 6) append(kept, some[1]);
    push(digest_from(x > 0 ? some : kept, 0));
    push(digest_from(three, 1) + kept.length);
  }
}

int -> int filter Views(int count) {
  work pop 1 push 3 {
    int x = pop();
    Row[2][count + 1] grid;
    forall (i, j : grid) grid[i][j] = row_of(x + 3 * i + j);
    grid[0] = grid[x & 1];
    auto edge = clamped(grid);
    auto ring = wrapped(grid[1]);
    auto framed = padded(grid, row_of(5));
    int[4] keys;
    forall (i : keys) keys[i] = ring[x + i].key + framed[i - 1][x % 4].values.length;
    push(digest(edge[x % 5][x % 11]) + edge.width);
    push(digest(framed[x % 3][x % 2]));
    push(keys[0] - keys[1] + keys[2] * keys[3]);
  }
}

int -> int filter Nested(int count) {
  Book[count + 2] books;
  Book[2] twins;
  Crate crate;
  Row[2][2] known = {{row_of(1), row_of(2)}, {row_of(3), row_of(6)}};
  work pop 1 push 2 {
    int x = pop(), at = abs(x) % books.length;
    float[x & 3][x >> 2 & 3] picture;
    forall (i, j : picture) picture[i][j] = i - j + (x & 15);
    books[at].picture = picture;
    books[at].covers[x & 1] = known[x >> 1 & 1][x >> 2 & 1];
    if (books[at].rows.length < 5) append(books[at].rows, row_of(x));
    if (x % 9 == 0) books[0] = books[at];
    crate.rows[x & 255] = books[1].covers[1];
    if (twins[x & 1].rows.length < 3 + 4 * (x & 1)) append(twins[x & 1].rows, row_of(x | 1));
    float sum = twins[x & 1].rows[twins[x & 1].rows.length - 1].values[0];
    forall (i, j : books[0].picture) sum += books[0].picture[i][j];
    int keys = 0;
    forall (i : crate.rows) keys += crate.rows[i].key;
    push(digest_from(books[0].rows, 0) + digest_from(books[at].covers, 0));
    push((int)sum + keys + books[1].picture.width);
  }
}

int -> Row[] filter Gather {
  work pop 2 push 1 {
    Row[pop() & 3] rows;
    int x = pop();
    for (int i = 0; i < rows.length; i++) rows[i] = row_of(x - i);
    push(rows);
  }
}

Row[] -> Book filter Bind {
  work peek 2 pop 1 push * {
    Book book;
    book.rows = peek(1);
    if (peek(0).length > 0) book.covers[1] = peek(0)[0];
    if (pop().length != 2) push(book);
  }
}

Book -> int filter Read {
  work pop 1 push 1 {
    Book book = pop();
    push(digest_from(book.rows, 0) - digest(book.covers[1]));
  }
}

int -> int filter Teller(portal<Hearer> listener) {
  work pop 1 push 1 {
    Row[2] rows = {row_of(peek(0)), row_of(7)};
    if (peek(0) % 3 == 0) listener.hear(rows);
    push(pop());
  }
}

int -> int filter Hearer {
  Row[] heard;
  handler hear(Row[] rows) { heard = rows; }
  work pop 1 push 1 { push(pop() + digest_from(heard, 0)); }
}

// Its last firing runs out of input, after it has changed the field.
int -> int filter Collector {
  Row[] heard;
  work pop * push 1 {
    append(heard, row_of(pop()));
    push(digest_from(heard, 0) + pop());
  }
  finish push 1 { push(digest_from(heard, 0)); }
}

int -> void splitjoin Shelves(String folder, int count = 3) {
  split duplicate;
  for (int k = 0; k < 6; k++) add pipeline {
    if (k == 0) add Ring(count);
    if (k == 1) add Resized;
    if (k == 2) add Views(count);
    if (k == 3) add Nested(count);
    if (k == 4) { add Gather; add Bind; add Read; }
    portal<Hearer> listener;
    if (k == 5) { add Teller(listener); add Hearer to listener; add Collector; }
    add FileWriter<int>(folder + "/" + k + ".raw");
  }
  join roundrobin(0);
}
