#include "rt/plan/traffic.h"

#include "rt/plan/entry.h"

#include <math.h>
#include <stdlib.h>

bool hs_traffic_begin(hs_plan_entry *entry) {
  const hs_segment *segment = entry->segment;
  entry->berths = calloc(1, segment->array_count * (sizeof(hs_berth) + sizeof(hs_footprint)) +
                                segment->stage_count * sizeof(hs_rows));
  for (int i = 0; entry->berths && i < segment->array_count; i++)
    entry->berths[i].written =
        (hs_datum){.producer = entry, .is_reduced = segment->arrays[i].access == HS_REDUCE};
  return entry->berths != NULL;
}

// ---- One launch ----

static void count_stage(hs_counts *counts, const hs_stage *stage, const hs_scalar *scalars,
                        double rows) {
  hs_stage_size size = stage->measure(scalars);
  double operations = rows * fmax(size.operations, 1);
  double items = rows * (double)hs_larger(size.columns, 1) * (double)hs_larger(stage->row_items, 1);
  const float *mix = stage->mix.shares;
  counts->operations += operations;
  counts->integer_operations += operations * mix[HS_MIX_INTEGER];
  counts->float_operations += operations * mix[HS_MIX_FLOAT];
  counts->double_operations += operations * mix[HS_MIX_DOUBLE];
  counts->slow_operations += operations * mix[HS_MIX_SLOW];
  counts->vector_operations += stage->lanes > 1 ? operations : 0;
  counts->instructions += operations / (double)hs_larger(stage->lanes, 1);
  counts->vector_instructions += operations * mix[HS_MIX_VECTOR_INSTRUCTIONS];
  counts->vector_divisions += operations * mix[HS_MIX_VECTOR_DIVISIONS];
  counts->vector_accesses += operations * mix[HS_MIX_VECTOR_ACCESSES];
  counts->lane_accesses += operations * mix[HS_MIX_LANE_ACCESSES];
  counts->chained_steps += operations * mix[HS_MIX_CHAINED];
  counts->loads += operations * mix[HS_MIX_LOADS];
  counts->stores += operations * mix[HS_MIX_STORES];
  counts->scattered_accesses += operations * mix[HS_MIX_SCATTERED];
  counts->atomic_updates += operations * mix[HS_MIX_ATOMIC];
  counts->branches += operations * mix[HS_MIX_BRANCHES];
  counts->divergent_branches += operations * mix[HS_MIX_DIVERGENT];
  counts->loops += operations * mix[HS_MIX_LOOPS];
  counts->unknown_loops += operations * mix[HS_MIX_UNKNOWN_LOOPS];
  counts->unknown_operations += operations * mix[HS_MIX_UNKNOWN_OPERATIONS];
  counts->serial_operations += operations / items;
  counts->work_items += items;
  counts->kernels++;
}

static int64_t rows_in(const hs_footprint *footprint) {
  int64_t rows = 0;
  for (int i = 0; i < footprint->count; i++)
    rows += footprint->ranges[i].end - footprint->ranges[i].begin;
  return rows;
}

// An array is split if the middle index needs less than half of it.
static void find_replicated(hs_plan_entry *entry, const hs_workload *workload) {
  const hs_segment *segment = entry->segment;
  hs_footprint *footprints = (hs_footprint *)(entry->berths + segment->array_count);
  hs_rows *rows = (hs_rows *)(footprints + segment->array_count);
  int64_t middle = workload->rows[segment->stage_count - 1].end / 2;
  hs_segment_cover(segment, workload->scalars, (hs_rows){middle, middle + 1}, rows, footprints);
  for (int i = 0; i < segment->array_count; i++)
    entry->berths[i].needs_all = 2 * rows_in(&footprints[i]) > workload->arrays[i].rows;
}

void hs_traffic_count(hs_plan_entry *entry, const hs_workload *workload) {
  const hs_segment *segment = entry->segment;
  hs_counts *counts = &entry->counts;
  *counts = (hs_counts){.launches = workload->repeats,
                        .touched_bytes =
                            workload->repeats * (workload->read_bytes + workload->written_bytes)};
  for (int i = 0; i < segment->stage_count; i++) {
    double rows = (double)(workload->rows[i].end - workload->rows[i].begin);
    for (int repeat = 0; repeat < workload->repeats && rows > 0; repeat++)
      count_stage(counts, &segment->stages[i], workload->scalars, rows);
  }
  for (int i = 0; i < segment->array_count; i++) {
    const hs_array_argument *array = &workload->arrays[i];
    if (segment->arrays[i].access == HS_INTERNAL)
      counts->internal_bytes += (double)(workload->repeats * array->rows * array->row_bytes);
  }
  find_replicated(entry, workload);
}

// ---- Data ----

hs_datum *hs_plan_note_read(hs_plan_entry *entry, int array, hs_datum *datum, double bytes) {
  hs_berth *berth = &entry->berths[array];
  if (!datum) {
    datum = &berth->from_host;
    datum->bytes = bytes;
    datum->values++;
  }
  int reader = 0;
  while (reader < datum->reader_count && datum->readers[reader].entry != entry)
    reader++;
  if (reader < HS_MOST_READERS) {
    datum->reader_count += reader == datum->reader_count;
    datum->readers[reader].entry = entry;
    datum->readers[reader].needs_all |= berth->needs_all;
  }
  return datum;
}

hs_datum *hs_plan_note_write(hs_plan_entry *entry, int array, double bytes) {
  hs_datum *datum = &entry->berths[array].written;
  datum->bytes = bytes;
  datum->values++;
  return datum;
}

void hs_plan_note_host_read(hs_datum *datum, double part, bool waits) {
  if (!datum)
    return;
  datum->host_reads += part;
  datum->waits += waits;
}

static void fade_datum(hs_datum *datum, double factor) {
  datum->values *= factor;
  datum->host_reads *= factor;
  datum->waits *= factor;
}

void hs_traffic_fade(hs_plan_entry *entries, double factor) {
  for (hs_plan_entry *entry = entries; entry; entry = entry->next) {
    entry->runs *= factor;
    for (int i = 0; i < entry->segment->array_count; i++) {
      fade_datum(&entry->berths[i].from_host, factor);
      fade_datum(&entry->berths[i].written, factor);
    }
  }
}

// ---- A lap ----

static bool is_movable(const hs_plan_entry *entry) {
  return entry && entry->runs > 0 && !(entry->segment->needs & HS_NEEDS_HOST);
}

static void add_datum(hs_counts *total, const hs_datum *datum, double laps) {
  bool is_read_inside = false;
  bool is_read_outside = false;
  bool is_needed_whole = false;
  for (int i = 0; i < datum->reader_count; i++) {
    const hs_plan_entry *reader = datum->readers[i].entry;
    is_read_inside |= is_movable(reader);
    is_read_outside |= reader->runs > 0 && !is_movable(reader);
    is_needed_whole |= is_movable(reader) && datum->readers[i].needs_all;
  }
  double bytes = datum->bytes * datum->values / laps;
  if (!is_movable(datum->producer)) {
    if (is_read_inside)
      *(is_needed_whole ? &total->replicated_bytes_up : &total->split_bytes_up) += bytes;
    return;
  }
  double down = is_read_outside ? bytes : fmin(bytes, datum->bytes * datum->host_reads / laps);
  *(datum->is_reduced ? &total->reduced_bytes_down : &total->split_bytes_down) += down;
  total->exchanged_bytes += is_needed_whole ? bytes : 0;
}

hs_counts hs_traffic_total(const hs_plan_entry *entries, double laps) {
  hs_counts total = {0};
  for (const hs_plan_entry *entry = entries; entry; entry = entry->next) {
    double waits = 0;
    for (int i = 0; i < entry->segment->array_count; i++) {
      add_datum(&total, &entry->berths[i].from_host, laps);
      add_datum(&total, &entry->berths[i].written, laps);
      waits = fmax(waits, entry->berths[i].written.waits);
    }
    if (!is_movable(entry))
      continue;
    total.waits += waits / laps;
#define HS_ADD(name) total.name += entry->counts.name * entry->runs / laps;
    HS_COUNTS(HS_ADD)
#undef HS_ADD
  }
  return total;
}
