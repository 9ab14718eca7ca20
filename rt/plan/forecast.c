// The cost model. A device's time for a share is the greatest of a few straight lines, one for each
// thing that may be its bottleneck, so the shares at which all finish together take a few steps to
// find.
#include "rt/plan/forecast.h"

#include "rt/plan/forecast_traits.h"

#include <math.h>
#include <string.h>

enum { CPU = 0, MOST_LINES = 4, MOST_STEPS = 8 };

#define HS_USUAL(name, usual) .name = (usual),
const hs_traits hs_usual_traits = {HS_DEVICE_TRAITS(HS_USUAL) HS_SHARING_TRAITS(HS_USUAL)};
#undef HS_USUAL

static const double one_thread_seconds = 1e-5; // a shorter launch stays on the host thread
static const double least_gain = 1.03;         // that makes one more device worth its risk
static const double vector_access_lanes = 4;   // single accesses that take as long as a vector's
static const double gain_for_doubt = 0.2, power_for_doubt = 0.6;

static double larger(double a, double b) {
  return a > b ? a : b;
}

static double smaller(double a, double b) {
  return a < b ? a : b;
}

// A rate of 0 is an unknown one, which costs nothing.
static double ratio(double amount, double rate) {
  return rate > 0 ? amount / rate : 0;
}

static double transfer_seconds(const hs_link *link, double bytes) {
  return bytes > 0 ? link->latency + ratio(bytes, link->bytes_per_second) : 0;
}

static double bytes_up(const hs_counts *counts) {
  return counts->split_bytes_up + counts->replicated_bytes_up;
}

static double bytes_down(const hs_counts *counts) {
  return counts->split_bytes_down + counts->reduced_bytes_down;
}

// Whatever is not floating point counts as integer. Both sides of a branch are in the counts, so
// divergence adds only the handling of masks, or a wrong guess.
static double arithmetic_seconds(const hs_traits *traits, const hs_component *device,
                                 const hs_counts *counts) {
  double others =
      larger(counts->operations - counts->float_operations - counts->double_operations, 0) +
      traits->divergence_cost * counts->divergent_branches;
  return traits->arithmetic_cost * (ratio(others, device->integer_rate) +
                                    ratio(counts->float_operations, device->float_rate) +
                                    ratio(counts->double_operations, device->double_rate));
}

// Counts take each loop whose trips depend on data to make 100.
static double part_that_runs(const hs_traits *traits, const hs_counts *counts) {
  double unknown = smaller(ratio(counts->unknown_operations, counts->operations), 1);
  return 1 - unknown + unknown * traits->trips_made;
}

static const hs_traits *traits_of(const hs_traits *traits, int device) {
  return traits ? &traits[device] : &hs_usual_traits;
}

// ---- The CPU ----

// Where different units work at once, the busier hides much of the other's time, but not all.
static double overlapped(double a, double b) {
  return sqrt(a * a + b * b);
}

// Older profiles and models know only the operations, and vector code is then guessed from them.
static hs_counts with_vector_code(const hs_counts *counts, double scalar_operations) {
  hs_counts known = *counts;
  if (known.vector_instructions > 0 || known.vector_accesses > 0)
    return known;
  known.vector_instructions = larger(known.instructions - scalar_operations, 0);
  known.vector_divisions =
      known.vector_instructions * ratio(known.slow_operations, known.operations);
  known.lane_accesses = known.scattered_accesses;
  return known;
}

// A thread reduces into a copy of its own, so an update costs only one more scattered access.
static double thread_seconds(const hs_traits *traits, const hs_component *cpu,
                             const hs_counts *counts) {
  double scalar = larger(counts->operations - counts->vector_operations, 0);
  hs_counts code = with_vector_code(counts, scalar);
  double each = ratio(arithmetic_seconds(traits, cpu, counts), counts->operations);
  double lanes =
      traits->scattered_cost * code.lane_accesses + traits->atomic_cost * code.atomic_updates;
  double issuing = (code.vector_instructions + traits->scalar_cost * scalar) * each +
                   ratio(lanes, cpu->gather_rate);
  double accessing = ratio(traits->neighbouring_cost * vector_access_lanes * code.vector_accesses,
                           cpu->gather_rate);
  double divisions = code.vector_divisions + scalar * ratio(code.slow_operations, code.operations);
  double dividing = traits->slow_cost * ratio(divisions, cpu->slow_rate);
  double waiting = traits->serial_cost * ratio(code.chained_steps, cpu->serial_rate);
  return part_that_runs(traits, counts) *
         overlapped(overlapped(issuing, accessing), overlapped(dividing, waiting));
}

// The items in flight are served by the smallest cache that holds them, and in part by one that
// nearly does.
static double traffic_seconds(const hs_traits *traits, const hs_component *cpu,
                              const hs_counts *counts, double threads, double depth) {
  double live = depth * counts->touched_bytes;
  double in_units = smaller(ratio(threads * (double)cpu->unit_cache_bytes, live), 1);
  double in_caches = larger(smaller(ratio((double)cpu->shared_cache_bytes, live), 1), in_units);
  double rate = threads * cpu->unit_memory_rate;
  return counts->touched_bytes *
         (ratio(in_units, traits->unit_cache_gain * rate) +
          ratio(in_caches - in_units, traits->shared_cache_gain * rate) +
          ratio(traits->memory_cost * (1 - in_caches), smaller(rate, cpu->memory_rate)));
}

// The host and each device's feeder take a thread from the workers.
static double cpu_seconds(const hs_traits *traits, const hs_component *cpu, const hs_counts *counts,
                          int fed) {
  double work = thread_seconds(traits, cpu, counts);
  double depth = traits->items_in_flight * (fed > 0 ? traits->feeding_depth : 1);
  double alone = overlapped(work, traffic_seconds(traits, cpu, counts, 1, depth));
  double launches = larger(counts->launches, 1);
  double threads = smaller(fed > 0 ? cpu->units - 1 - fed : cpu->units,
                           counts->work_items / larger(counts->kernels, 1));
  if (threads <= 1 || alone < launches * one_thread_seconds)
    return alone + launches * traits->launch_seconds;
  return overlapped(
      overlapped(work / threads, traffic_seconds(traits, cpu, counts, threads, depth)),
      launches * traits->launch_seconds);
}

// ---- OpenCL devices ----

static double kernel_seconds(const hs_traits *traits, const hs_component *device,
                             const hs_counts *counts) {
  double neighbouring = larger(counts->loads + counts->stores - counts->scattered_accesses, 0);
  double issuing = arithmetic_seconds(traits, device, counts) +
                   traits->slow_cost * ratio(counts->slow_operations, device->slow_rate);
  double accessing = ratio(traits->scattered_cost * counts->scattered_accesses +
                               traits->neighbouring_cost * neighbouring,
                           device->gather_rate) +
                     traits->atomic_cost * ratio(counts->atomic_updates, device->atomic_rate);
  double traffic = traits->memory_cost *
                   ratio(counts->touched_bytes + 2 * counts->internal_bytes, device->memory_rate);
  return overlapped(part_that_runs(traits, counts) * overlapped(issuing, accessing), traffic);
}

// However few work items there are, each runs its own operations one after another.
static double shortest_kernel_seconds(const hs_traits *traits, const hs_component *device,
                                      const hs_counts *counts) {
  return traits->serial_cost * part_that_runs(traits, counts) *
             ratio(counts->serial_operations, device->serial_rate) +
         traits->launch_cost * counts->kernels * device->launch_seconds;
}

hs_forecast hs_forecast_device_with(const hs_traits *traits, const hs_machine *machine, int device,
                                    const hs_counts *counts) {
  const hs_component *rates = &machine->devices[device];
  traits = traits_of(traits, device);
  if (device == CPU)
    return (hs_forecast){.compute = cpu_seconds(traits, rates, counts, 0)};
  // What the host waits for comes down, and its answer goes up.
  double transfers = (bytes_up(counts) > 0) + (bytes_down(counts) > 0) + counts->waits;
  return (hs_forecast){
      .up = traits->up_cost * transfer_seconds(&rates->up, bytes_up(counts)),
      .compute = overlapped(kernel_seconds(traits, rates, counts),
                            shortest_kernel_seconds(traits, rates, counts)),
      .down = traits->down_cost * transfer_seconds(&rates->down, bytes_down(counts)),
      .fixed = traits->wait_cost * counts->waits * rates->round_trip_seconds,
      .least = counts->kernels * larger(traits->kernel_command_seconds, rates->launch_seconds) +
               transfers * larger(traits->transfer_command_seconds, rates->launch_seconds)};
}

hs_forecast hs_forecast_device(const hs_machine *machine, int device, const hs_counts *counts) {
  return hs_forecast_device_with(NULL, machine, device, counts);
}

void hs_forecast_scale(hs_forecast *forecast, double factor) {
  *forecast =
      (hs_forecast){factor * forecast->up, factor * forecast->compute, factor * forecast->down,
                    factor * forecast->fixed, factor * forecast->least};
}

// ---- The time of a share ----

typedef struct Line {
  double base, slope;
} Line;

typedef struct Pace {
  Line lines[MOST_LINES];
  int count;
  double least; // with what is fixed
} Pace;

// A forecast may have been measured or corrected, so the model says only which part of it stays
// when the share shrinks.
static Line line_through(double whole, double staying, double modelled) {
  double base = whole * smaller(ratio(staying, modelled), 1);
  return (Line){base, whole - base};
}

static Line transfer_line(double whole, const hs_link *link, double split, double constant) {
  double modelled = transfer_seconds(link, split + constant);
  return line_through(whole, modelled - ratio(split, link->bytes_per_second), modelled);
}

double hs_duplex_loss(const hs_component *device, const hs_link *link) {
  return smaller(larger(ratio(link->bytes_per_second, device->duplex_rate) - 1, 0), 1);
}

static Line duplex_line(const hs_component *device, Line up, Line down) {
  bool is_up_longer = up.base + up.slope > down.base + down.slope;
  Line longer = is_up_longer ? up : down;
  Line shorter = is_up_longer ? down : up;
  double loss = hs_duplex_loss(device, is_up_longer ? &device->down : &device->up);
  return (Line){longer.base + loss * shorter.base, longer.slope + loss * shorter.slope};
}

static Pace device_pace(const hs_traits *traits, const hs_component *device,
                        const hs_counts *counts, const hs_forecast *forecast) {
  Line up =
      transfer_line(forecast->up, &device->up, counts->split_bytes_up, counts->replicated_bytes_up);
  Line down = transfer_line(forecast->down, &device->down, counts->split_bytes_down,
                            counts->reduced_bytes_down);
  double shortest = shortest_kernel_seconds(traits, device, counts);
  double modelled = overlapped(shortest, kernel_seconds(traits, device, counts));
  // While the host waits for one item's result, others are in flight, so the phases still overlap.
  Pace result = {{{0, forecast->compute}, up, down, duplex_line(device, up, down)},
                 MOST_LINES,
                 larger(forecast->least, line_through(forecast->compute, shortest, modelled).base)};
  for (int i = 0; i < result.count; i++)
    result.lines[i].base += forecast->fixed;
  result.least += forecast->fixed;
  return result;
}

static Pace cpu_pace(const hs_traits *traits, const hs_component *cpu, const hs_counts *counts,
                     const hs_forecast *forecast, int fed) {
  double slowing = 1;
  if (fed > 0)
    slowing = traits->feeding_cost * larger(ratio(cpu_seconds(traits, cpu, counts, fed),
                                                  cpu_seconds(traits, cpu, counts, 0)),
                                            1);
  return (Pace){
      {{forecast->fixed, slowing * forecast->compute}}, 1, forecast->fixed + forecast->least};
}

static double seconds_at(const Pace *pace, double share) {
  double seconds = pace->least;
  for (int i = 0; i < pace->count; i++)
    seconds = larger(seconds, pace->lines[i].base + pace->lines[i].slope * share);
  return seconds;
}

double hs_forecast_alone(const hs_traits *traits, const hs_machine *machine, int device,
                         const hs_counts *counts, const hs_forecast *forecast) {
  const hs_component *rates = &machine->devices[device];
  traits = traits_of(traits, device);
  Pace pace = device == CPU ? cpu_pace(traits, rates, counts, forecast, 0)
                            : device_pace(traits, rates, counts, forecast);
  return seconds_at(&pace, 1);
}

// ---- The time of a split ----

typedef struct Team {
  const hs_traits *traits;
  const hs_machine *machine;
  const hs_counts *counts;
  const hs_forecast *forecasts;
  Pace paces[HS_MAX_DEVICES];
  int fed; // the devices that the CPU's pace allows for
} Team;

static void start_team(Team *team, const hs_traits *traits, const hs_machine *machine,
                       const hs_counts *counts, const hs_forecast *forecasts, unsigned devices) {
  *team = (Team){
      .traits = traits, .machine = machine, .counts = counts, .forecasts = forecasts, .fed = -1};
  for (int i = CPU + 1; i < machine->count; i++)
    if (devices >> i & 1)
      team->paces[i] =
          device_pace(traits_of(traits, i), &machine->devices[i], counts, &forecasts[i]);
}

static void feed(Team *team, unsigned members) {
  int fed = __builtin_popcount(members >> 1);
  if ((members >> CPU & 1) && fed != team->fed) {
    team->paces[CPU] = cpu_pace(traits_of(team->traits, CPU), &team->machine->devices[CPU],
                                team->counts, &team->forecasts[CPU], fed);
    team->fed = fed;
  }
}

// Each device sends its part of what the next launch needs whole, and then gets the others' parts.
static double exchange_seconds(const Team *team, unsigned members, const double *shares) {
  double bytes = team->counts->exchanged_bytes;
  if (bytes <= 0 || (members & (members - 1)) == 0)
    return 0;
  double sending = 0;
  double getting = 0;
  for (int i = CPU + 1; i < team->machine->count; i++) {
    if (!(members >> i & 1))
      continue;
    const hs_component *device = &team->machine->devices[i];
    sending = larger(sending, transfer_seconds(&device->down, shares[i] * bytes));
    getting = larger(getting, transfer_seconds(&device->up, (1 - shares[i]) * bytes));
  }
  return traits_of(team->traits, CPU)->exchange_cost * (sending + getting);
}

static double team_seconds(Team *team, unsigned members, const double *shares) {
  feed(team, members);
  double seconds = 0;
  for (int i = 0; i < team->machine->count; i++)
    if (members >> i & 1)
      seconds = larger(seconds, seconds_at(&team->paces[i], shares[i]));
  return seconds + exchange_seconds(team, members, shares);
}

double hs_forecast_split_with(const hs_traits *traits, const hs_machine *machine,
                              const hs_counts *counts, const hs_forecast *forecasts,
                              const double *shares) {
  unsigned members = 0;
  for (int i = 0; i < machine->count; i++)
    members |= (unsigned)(shares[i] > 0) << i;
  Team team;
  start_team(&team, traits, machine, counts, forecasts, members);
  return team_seconds(&team, members, shares);
}

double hs_forecast_split(const hs_machine *machine, const hs_counts *counts,
                         const hs_forecast *forecasts, const double *shares) {
  return hs_forecast_split_with(NULL, machine, counts, forecasts, shares);
}

// ---- The best split ----

// The line that allows the least share in this time, turned round to give share from time.
static Line tightest(const Pace *pace, double seconds) {
  Line found = {1, 0};
  double least = INFINITY;
  for (int i = 0; i < pace->count; i++) {
    if (pace->lines[i].slope <= 0)
      continue;
    double speed = 1 / pace->lines[i].slope;
    double share = (seconds - pace->lines[i].base) * speed;
    if (share < least) {
      least = share;
      found = (Line){-pace->lines[i].base * speed, speed};
    }
  }
  return found;
}

// Newton's method, on the sum of the shares that can be done in a time. That is concave and made of
// straight pieces, so the steps end on the root. False if a member would get nothing.
static bool balance(Team *team, unsigned members, double shares[HS_MAX_DEVICES]) {
  feed(team, members);
  double seconds = 0;
  for (int step = 0; step < MOST_STEPS; step++) {
    double total = 0;
    double speed = 0;
    bool have_all_work = true;
    for (int i = 0; i < team->machine->count; i++) {
      Line share = members >> i & 1 ? tightest(&team->paces[i], seconds) : (Line){0, 0};
      shares[i] = share.base + share.slope * seconds;
      have_all_work &= shares[i] > 0 || !(members >> i & 1);
      total += shares[i];
      speed += share.slope;
    }
    if (fabs(total - 1) < 1e-9)
      return have_all_work;
    seconds += ratio(1 - total, speed);
  }
  return false;
}

// A small share that proves too large holds up everything, while one that proves too small loses
// little. So under doubt it is best that a device be the last to finish about as often as its
// share says, which raising the shares to a power brings about.
static void hedge(const Team *team, double shares[HS_MAX_DEVICES]) {
  double doubt = traits_of(team->traits, CPU)->doubt;
  double total = 0;
  for (int i = 0; i < team->machine->count && doubt > 0; i++) {
    shares[i] = pow(shares[i], 1 + power_for_doubt * doubt);
    total += shares[i];
  }
  for (int i = 0; i < team->machine->count && total > 0; i++)
    shares[i] /= total;
}

// Starts from the first device in `order`, and takes each later one that helps.
static double recruit(Team *team, const int *order, int count, double shares[HS_MAX_DEVICES]) {
  memset(shares, 0, HS_MAX_DEVICES * sizeof *shares);
  shares[order[0]] = 1;
  unsigned members = 1U << order[0];
  double best = team_seconds(team, members, shares);
  double gain = least_gain + gain_for_doubt * traits_of(team->traits, CPU)->doubt;
  for (int i = 1; i < count; i++) {
    unsigned more = members | 1U << order[i];
    double tried[HS_MAX_DEVICES] = {0};
    double seconds = balance(team, more, tried) ? team_seconds(team, more, tried) : INFINITY;
    if (seconds * gain < best) {
      best = seconds;
      members = more;
      memcpy(shares, tried, sizeof tried);
    }
  }
  hedge(team, shares);
  return best;
}

// Puts the able devices in `order`, the fastest alone first, and returns their number.
static int rank(Team *team, unsigned able, int order[HS_MAX_DEVICES]) {
  double alone[HS_MAX_DEVICES];
  int count = 0;
  feed(team, able & 1U << CPU);
  for (int i = 0; i < team->machine->count; i++) {
    if (!(able >> i & 1))
      continue;
    alone[i] = seconds_at(&team->paces[i], 1);
    int place = count++;
    for (; place > 0 && alone[order[place - 1]] > alone[i]; place--)
      order[place] = order[place - 1];
    order[place] = i;
  }
  return count;
}

void hs_forecast_best_with(const hs_traits *traits, const hs_machine *machine,
                           const hs_counts *counts, const hs_forecast *forecasts, unsigned able,
                           double shares[HS_MAX_DEVICES]) {
  Team team;
  start_team(&team, traits, machine, counts, forecasts, able);
  int order[HS_MAX_DEVICES] = {CPU};
  int count = rank(&team, able, order);
  double best = recruit(&team, order, count, shares);
  if (count < 3 || order[0] != CPU)
    return;
  // Devices that each cost the CPU more than they give may still beat it together.
  memmove(order, order + 1, (size_t)(count - 1) * sizeof *order);
  order[count - 1] = CPU;
  double others[HS_MAX_DEVICES];
  if (recruit(&team, order, count, others) * least_gain < best)
    memcpy(shares, others, sizeof others);
}

void hs_forecast_best(const hs_machine *machine, const hs_counts *counts,
                      const hs_forecast *forecasts, unsigned able, double shares[HS_MAX_DEVICES]) {
  hs_forecast_best_with(NULL, machine, counts, forecasts, able, shares);
}
