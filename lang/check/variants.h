// Variants: streams that say `implements` or `approximates`, and the devices after `on`.
// This module also implements check_variant().
#ifndef LANG_CHECK_VARIANTS_H
#define LANG_CHECK_VARIANTS_H

#include "lang/check/state.h"

// DEVICE_ANY if the name is missing, and after reporting one that is unknown.
Device check_device(Diagnostics *diagnostics, Name name);

// Ties each variant to its interface, once all names are declared.
void link_variants(Checker *checker);

// Compares the types of the program's own variants with their interfaces', unless they are generic.
void check_variant_headers(Checker *checker);

#endif
