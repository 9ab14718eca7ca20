#include "rt/plan/dealer.h"

#include "rt/plan/entry.h"

#include <math.h>

enum {
  QUIET_ITEMS = 8, // without a carry, before items are dealt
  LEAST_DEPTH = 6,
  MOST_DEPTH = 20,
  PROBE_ITEMS = 3, // enough to move a median
  PROBE_RARITY = 100,
  FIRST_PROBE_RARITY = 30,
  FIRST_PROBE_INTERVAL = 100 * HS_MILLISECOND
};

static const int64_t longest_probe_interval = 8 * (int64_t)HS_SECOND;
static const double decay = 0.9;
static const double most_bytes = 2e9;        // that the items in flight read and write
static const double ample_bytes = 4e8;       // beyond these, only as many items as the paces need
static const double feeding_seconds = 12e-6; // for a launch, and for an item's transfers
static const double least_gain = 1.05;       // over the CPU with all its threads

static void count_launch(hs_dealer *dealer, const hs_platform *platform, const hs_plan_entry *entry,
                         const hs_workload *workload) {
  dealer->launches++;
  dealer->bytes += workload->read_bytes + workload->written_bytes;
  for (int i = 0; i < platform->count; i++)
    for (int kind = 0; kind < HS_QUEUE_KINDS; kind++)
      dealer->seconds[i][kind] += entry->estimates[i][kind].value * workload->operations;
}

static void count_item(hs_dealer *dealer, const hs_platform *platform) {
  dealer->items = decay * dealer->items + 1;
  dealer->launches *= decay;
  dealer->bytes *= decay;
  for (int i = 0; i < platform->count; i++)
    for (int kind = 0; kind < HS_QUEUE_KINDS; kind++)
      dealer->seconds[i][kind] *= decay;
}

// The time from one item to the next, on a device that is kept busy.
static double pace_of(const hs_dealer *dealer, const hs_platform *platform, int device) {
  const double *seconds = dealer->seconds[device];
  if (device == HS_HOST)
    return seconds[HS_COMPUTE] / dealer->items / platform->threads_sharing;
  double longest = fmax(fmax(seconds[HS_UP], seconds[HS_COMPUTE]), seconds[HS_DOWN]);
  return fmax(longest / dealer->items + HS_COMMAND_SECONDS,
              (dealer->launches / dealer->items + 1) * feeding_seconds);
}

// Items leave in order, so a device that is too slow for the depth would hold up the others.
static unsigned find_useful(const hs_platform *platform, const double *paces, unsigned able,
                            int depth) {
  double best = INFINITY;
  for (int i = 0; i < platform->count; i++)
    best = able >> i & 1 ? fmin(best, paces[i]) : best;
  unsigned useful = 0;
  double rate = 0;
  for (int i = 0; i < platform->count; i++) {
    if ((able >> i & 1) && paces[i] <= best * depth / 2) {
      useful |= 1U << i;
      rate += 1 / paces[i];
    }
  }
  double alone = paces[HS_HOST] * platform->threads_sharing / platform->threads_alone;
  return (able >> HS_HOST & 1) && rate * alone < least_gain ? 1U << HS_HOST : useful;
}

// Each device needs three items in its pipeline, and the faster ones go on while the slowest works.
static int needed_depth(const hs_platform *platform, const double *paces, unsigned useful) {
  double slowest = 0;
  double rate = 0;
  for (int i = 0; i < platform->count; i++) {
    slowest = useful >> i & 1 ? fmax(slowest, paces[i]) : slowest;
    rate += useful >> i & 1 ? 1 / paces[i] : 0;
  }
  return 3 * __builtin_popcount(useful) + (int)fmin(1.5 * slowest * rate, MOST_DEPTH);
}

// The first comes early, since a forecast may be wrong, but not so early that it spoils a short
// run.
static void plan_probe(hs_dealer *dealer, const double *paces, unsigned idle, int64_t now) {
  int next = dealer->probed;
  do
    next = (next + 1) % HS_MAX_DEVICES;
  while (!(idle >> next & 1));
  int64_t cost = (int64_t)(fmin(paces[next], 1e6) * PROBE_ITEMS * HS_SECOND);
  if (dealer->next_probe == 0) {
    dealer->next_probe = now + FIRST_PROBE_RARITY * cost;
    return;
  }
  dealer->probed = next;
  dealer->probes_left = PROBE_ITEMS;
  dealer->probe_interval = hs_smaller(hs_larger(2 * dealer->probe_interval, FIRST_PROBE_INTERVAL),
                                      longest_probe_interval);
  dealer->next_probe = now + hs_larger(dealer->probe_interval, PROBE_RARITY * cost);
}

// Now and then the devices that get nothing are measured again, in turn.
static bool should_probe(hs_dealer *dealer, const double *paces, unsigned idle, int64_t now) {
  if (idle && dealer->probes_left == 0 && now >= dealer->next_probe)
    plan_probe(dealer, paces, idle, now);
  if (dealer->probes_left == 0)
    return false;
  dealer->probes_left--;
  return idle >> dealer->probed & 1;
}

static int choose(hs_dealer *dealer, const hs_platform *platform, const hs_workload *workload,
                  unsigned able, int64_t now) {
  dealer->depth = 0;
  if (dealer->newest <= dealer->last_carry + QUIET_ITEMS)
    return -1;
  double launches = dealer->launches / dealer->items;
  int depth = (int)fmin(fmin(MOST_DEPTH, HS_MAX_FLIGHTS / launches),
                        most_bytes / (dealer->bytes / dealer->items + 1));
  if (depth < LEAST_DEPTH)
    return -1;
  double paces[HS_MAX_DEVICES] = {0};
  for (int i = 0; i < platform->count; i++)
    paces[i] = fmax(pace_of(dealer, platform, i), 1e-9);
  unsigned useful = find_useful(platform, paces, able, depth);
  double ample = ample_bytes / (dealer->bytes / dealer->items + 1);
  depth = (int)fmin(depth, fmax(ample, needed_depth(platform, paces, useful)));
  dealer->depth = useful & (useful - 1) ? depth : 0;
  if (should_probe(dealer, paces, able & ~useful, now))
    return dealer->probed;
  int best = HS_HOST;
  double soonest = INFINITY;
  for (int i = 0; i < platform->count; i++) {
    double end = (workload->backlog[i] / launches + 1) * paces[i];
    if ((useful >> i & 1) && end < soonest) {
      soonest = end;
      best = i;
    }
  }
  return best;
}

int hs_deal(hs_dealer *dealer, const hs_platform *platform, const hs_plan_entry *entry,
            const hs_workload *workload, unsigned able, int64_t now) {
  int64_t item = workload->item;
  if (workload->carries || item + HS_HANDS <= dealer->newest)
    dealer->last_carry = hs_larger(dealer->newest, item);
  if (dealer->hands[item % HS_HANDS].item != item) {
    dealer->hands[item % HS_HANDS].item = item;
    dealer->hands[item % HS_HANDS].location =
        dealer->items > 0 ? choose(dealer, platform, workload, able, now) : -1;
    if (dealer->items == 0)
      dealer->last_carry = item;
    dealer->newest = hs_larger(dealer->newest, item);
    count_item(dealer, platform);
  }
  count_launch(dealer, platform, entry, workload);
  int location = dealer->hands[item % HS_HANDS].location;
  return location >= 0 && (able >> location & 1) ? location : -1;
}
