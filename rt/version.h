// The version of hsc, and of the runtime in the programs that it builds.
#ifndef RT_VERSION_H
#define RT_VERSION_H

#define HS_VERSION "0.1.0"

#endif
