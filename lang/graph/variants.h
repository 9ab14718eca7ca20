// Which stream an `add` builds, the plain one or a variant, and on which device.
#ifndef LANG_GRAPH_VARIANTS_H
#define LANG_GRAPH_VARIANTS_H

#include "lang/graph/builder.h"

// Like build_node(), but returns the node of the implementation that is asked for, with the others
// that apply as its offers. `added` has its parent, stream and add set.
Node *build_implementation(Builder *builder, Node added, Arguments arguments, const Type *flowing);

// Sets the node's device and label, from its add, its stream and its parent.
void place_node(Builder *builder, Node *node);

#endif
