#include "rt/plan/cost_model.h"

#include <math.h>

static const double instructions_per_second = 4e9;
static const double thread_bytes_per_second = 12e9;

double hs_model_cpu_seconds(const hs_workload *workload) {
  return fmax(workload->instructions / instructions_per_second,
              (workload->read_bytes + workload->written_bytes) / thread_bytes_per_second);
}

void hs_model_device_seconds(const hs_platform *platform, int device, const hs_workload *workload,
                             double seconds[HS_QUEUE_KINDS]) {
  const hs_device *rates = platform->devices[device];
  seconds[HS_UP] = workload->missing_bytes[device] / rates->link_bytes_per_second;
  seconds[HS_COMPUTE] = workload->operations / rates->operations_per_second;
  seconds[HS_DOWN] = workload->written_bytes / rates->link_bytes_per_second;
}
