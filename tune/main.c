// hsc-tune: `hsc devices` and `hsc tune`. It is a program apart, so that hsc itself starts without
// loading libxml2, FANN and libsvm. hsc starts it with its own path before the user's words.
#include "rt/app/report.h"

int main(void) {
  hs_error error = {0};
  hs_fail(&error, HS_MISUSED, "this command is not supported yet");
  return hs_report_error("hsc", &error);
}
