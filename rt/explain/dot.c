#include "rt/explain/dot.h"

#include "rt/explain/text.h"

// Where items enter and leave a stream: nodes called "in3", "out3" or "f3".
typedef struct ports {
  hs_phrase entry, exit;
} ports;

// Graphviz reads both escapes and entities in a quoted string.
static void write_escaped(FILE *out, const char *text) {
  for (const char *at = text; *at;) {
    int length = hs_character_length(at);
    if (length == 0 || (unsigned char)*at < ' ')
      fputc('?', out);
    else if (*at == '"' || *at == '\\')
      fprintf(out, "\\%c", *at);
    else if (*at == '&')
      fputs("&amp;", out);
    else
      fwrite(at, 1, (size_t)length, out);
    at += length ? length : 1;
  }
}

// Lines that are empty are left out. The list ends with NULL.
static void write_label(FILE *out, const char *const *lines, const char *ending) {
  fputs("label=\"", out);
  for (; *lines; lines++) {
    write_escaped(out, *lines);
    fputs(**lines ? ending : "", out);
  }
  fputc('"', out);
}

static void write_filter(FILE *out, const hs_answer *answer, int stream) {
  const hs_portrait *filter = hs_portrait_at(answer->report, stream);
  hs_phrase parts = {0};
  const char *colour = "#dbeafe";
  for (int at = 0, part; (part = hs_filter_next_part(answer, stream, &at)) >= 0;) {
    double on_cpu = hs_part_shares(answer, part)[HS_HOST];
    hs_say_more(&parts, "%s%d (%s)", *parts.text ? ", " : "segment ", answer->numbers[part],
                hs_time_phrase(hs_part_seconds(answer, part)).text);
    colour = hs_part_is_serial(answer->report, part) ? "#fde7c7"
             : on_cpu == 0                           ? "#d1fadf"
             : on_cpu < 1                            ? "#dbeafe:#d1fadf"
                                                     : colour;
  }
  fprintf(out, "  f%d [fillcolor=\"%s\", ", stream, colour);
  write_label(out,
              (const char *[]){filter->name, hs_line_phrase(filter->line).text,
                               hs_rates_phrase(filter).text, hs_filter_shape(answer, stream).text,
                               parts.text, hs_where_phrase(answer, stream).text, NULL},
              "\\n");
  fputs("];\n", out);
}

static void connect(FILE *out, const hs_phrase *from, const hs_phrase *to, const char *type,
                    bool goes_back) {
  fprintf(out, "  %s -> %s [%s", from->text, to->text,
          goes_back ? "constraint=false, style=dashed, " : "");
  write_label(out, (const char *[]){type, NULL}, "");
  fputs("];\n", out);
}

static void write_fan(FILE *out, const hs_phrase *name, const char *role, const char *weights) {
  fprintf(out, "  %s [shape=ellipse, fillcolor=\"#f3f4f6\", ", name->text);
  write_label(out, (const char *[]){role, weights, NULL}, "\\n");
  fputs("];\n", out);
}

static ports write_stream(FILE *out, const hs_answer *answer, int stream) {
  const hs_report *report = answer->report;
  const hs_portrait *portrait = hs_portrait_at(report, stream);
  if (portrait->kind == HS_STREAM_FILTER) {
    write_filter(out, answer, stream);
    return (ports){hs_say("f%d", stream), hs_say("f%d", stream)};
  }
  bool is_loop = portrait->kind == HS_STREAM_FEEDBACKLOOP;
  ports own = {hs_say("in%d", stream), hs_say("out%d", stream)};
  fprintf(out, "  subgraph cluster%d {\n  ", stream);
  write_label(out, (const char *[]){portrait->name, NULL}, "");
  fputs(";\n", out);
  if (portrait->split) {
    write_fan(out, is_loop ? &own.exit : &own.entry, "split", portrait->split);
    write_fan(out, is_loop ? &own.entry : &own.exit, "join", portrait->join);
  }
  for (int child = stream + 1; child < report->ends[stream]; child = report->ends[child]) {
    const hs_portrait *inner = hs_portrait_at(report, child);
    ports ends = write_stream(out, answer, child);
    bool goes_back = is_loop && report->outline->streams[child].is_back_path;
    if (portrait->split) {
      connect(out, goes_back ? &own.exit : &own.entry, &ends.entry, inner->input, goes_back);
      connect(out, &ends.exit, goes_back ? &own.entry : &own.exit, inner->output, goes_back);
    } else if (child == stream + 1) {
      own = ends;
    } else {
      connect(out, &own.exit, &ends.entry, inner->input, false);
      own.exit = ends.exit;
    }
  }
  fputs("  }\n", out);
  return own;
}

void hs_write_dot(FILE *out, const hs_answer *answer) {
  fputs("digraph report {\n"
        "  graph [fontname=\"sans-serif\", fontsize=11, labelloc=t, labeljust=l, color=gray70];\n"
        "  node [fontname=\"sans-serif\", fontsize=11, shape=box, style=\"rounded,filled\"];\n"
        "  edge [fontname=\"sans-serif\", fontsize=9];\n  ",
        out);
  write_label(out,
              (const char *[]){hs_throughput_phrase(answer).text, hs_bottleneck_phrase(answer).text,
                               hs_advice_phrase(answer).text, NULL},
              "\\l");
  fputs(";\n", out);
  write_stream(out, answer, 0);
  fputs("}\n", out);
}
