// The plain stream is always built first, so its asserts and the options that it fixes hold for
// every variant. Each variant is then built on trial, with the same arguments.
#include "lang/graph/variants.h"

#include "lang/check/types.h"
#include "lang/graph/wiring.h"

typedef LIST(Node *) Nodes;

static Device declared_device(const Node *node) {
  return node->stream->variant ? node->stream->variant->device : DEVICE_ANY;
}

static Device pin_of(const Node *node) {
  return node->added_by ? check_add_device(node->added_by) : DEVICE_ANY;
}

void place_node(Builder *builder, Node *node) {
  const Node *parent = node->parent;
  node->device = pin_of(node) ? pin_of(node) : declared_device(node);
  node->is_pinned = pin_of(node) != DEVICE_ANY;
  if (parent && (!node->device || node->device == parent->device)) {
    node->device = parent->device;
    node->is_pinned |= parent->is_pinned;
  }
  node->label =
      arena_format(builder->arena, "%s%s%s", node->stream->name, node->device ? " on " : "",
                   node->device ? device_name(node->device) : "");
}

// ---- What a built stream holds ----

// The first native function that it calls, or NULL. With `in_setup`, init counts too.
static const Function *find_native(Builder *builder, const Node *node, bool in_setup) {
  const Stream *stream = node->stream;
  const Function *parts[] = {stream->work.function, stream->prework.function,
                             stream->finish.function, in_setup ? stream->setup : NULL};
  const Function *native = NULL;
  for (size_t i = 0; i < sizeof parts / sizeof *parts && !native; i++)
    native = parts[i] ? uses_of_statement(builder->partial.uses, parts[i]->body)->native : NULL;
  FOR_EACH(child, node->children)
    native = native ? native : find_native(builder, child, in_setup);
  return native;
}

static bool has_open_assert(const Node *node) {
  bool is_open = node->has_open_assert;
  FOR_EACH(child, node->children)
    is_open = is_open || has_open_assert(child);
  return is_open;
}

// ---- Trials ----

static Arguments copy_arguments(Builder *builder, const Stream *stream, Arguments arguments) {
  Arguments copy = arguments_create(builder, stream);
  for (int slot = 0; slot < stream->parameters.count; slot++) {
    copy.slots[slot].value = value_share(&arguments.slots[slot].value);
    copy.doubts[slot] = arguments.doubts[slot];
  }
  return copy;
}

typedef struct Trial {
  Builder *builder;
  Node *node;
  Arguments arguments;
  const Type *flowing;
} Trial;

static void run_trial(void *context) {
  Trial *trial = context;
  build_node(trial->builder, trial->node, trial->arguments, trial->flowing);
}

// Returns false if one of its asserts fails, or if it would turn an option into a constant.
static bool try_building(Trial trial) {
  Machine *machine = trial.builder->partial.machine;
  const Builder before = *trial.builder;
  bool has_printed = machine->has_printed;
  int64_t steps_left = machine->steps_left;
  if (machine_try(machine, run_trial, &trial))
    return true;
  if (!machine->fault.assertion.source && !trial.builder->partial.to_fix)
    machine_fault_again(machine);
  *trial.builder = before;
  machine->fault = (Fault){0};
  machine->has_printed = has_printed;
  machine->steps_left = steps_left;
  return false;
}

static void require_same_items(Builder *builder, const Node *node, const Node *plain) {
  Arena *arena = builder->arena;
  if (is_same_item(node->input, plain->input) && is_same_item(node->output, plain->output))
    return;
  report_error(builder->diagnostics, node->stream->location,
               "'%s' is %s -> %s, but '%s' is %s -> %s", node->stream->name,
               type_name(arena, node->input), type_name(arena, node->output), plain->stream->name,
               type_name(arena, plain->input), type_name(arena, plain->output));
  report_note(builder->diagnostics, node_location(plain), "'%s' is added here",
              plain->stream->name);
  machine_stop(builder->partial.machine);
}

// A variant may be written in terms of its interface, which is then the plain stream.
static bool is_inside_variant_of(const Node *node, const Entity *interface) {
  for (node = node->parent; node; node = node->parent) {
    if (node->stream->variant && node->stream->variant->interface == interface)
      return true;
  }
  return false;
}

// ---- The choice ----

static Device wanted_device(const Node *node) {
  return pin_of(node) ? pin_of(node) : node->parent->device;
}

static bool can_run_on(Builder *builder, const Node *node, Device device) {
  if (device && declared_device(node) && declared_device(node) != device)
    return false;
  return device != DEVICE_GPU || !find_native(builder, node, false);
}

// Returns NULL if the variant does not apply.
static Node *build_variant(Trial trial, const Node *plain, const Variant *variant) {
  Builder *builder = trial.builder;
  Device wanted = wanted_device(plain);
  if ((variant->approximates && !builder->request->may_approximate) ||
      (wanted && variant->device && variant->device != wanted) ||
      is_inside_variant_of(plain, variant->interface))
    return NULL;
  const Addition *addition =
      check_variant(builder->checker, plain->added_by, plain->addition, variant);
  if (!addition)
    machine_stop(builder->partial.machine);
  Node *node = trial.node = NEW(builder->arena, Node);
  *node = (Node){.stream = addition->stream,
                 .parent = plain->parent,
                 .added_by = plain->added_by,
                 .addition = addition,
                 .is_substitute = true};
  trial.arguments = copy_arguments(builder, addition->stream, trial.arguments);
  if (!try_building(trial))
    return NULL;
  require_same_items(builder, node, plain);
  // A run must not fail because of a choice that its user did not make.
  bool is_asked_for = wanted && variant->device == wanted;
  return is_asked_for || !has_open_assert(node) ? node : NULL;
}

static void reject_native_on_gpu(Builder *builder, const Node *node) {
  const Function *native = find_native(builder, node, false);
  if (native)
    report_error(builder->diagnostics, node->stream->location,
                 "'%s' cannot be on gpu: it calls the native function '%s'", node->stream->name,
                 native->name);
}

static void reject_pin(Builder *builder, const Node *plain) {
  const char *name = plain->stream->name;
  report_error(builder->diagnostics, node_location(plain), "'%s' has no implementation for the %s",
               name, device_name(pin_of(plain)));
  const Function *native = find_native(builder, plain, false);
  if (declared_device(plain))
    report_note(builder->diagnostics, plain->stream->location, "it is declared 'on %s'",
                device_name(declared_device(plain)));
  else if (native)
    report_note(builder->diagnostics, native->location, "it calls the native function '%s'",
                native->name);
}

// Where a device is asked for, those that were written for it shut out the rest.
static Nodes keep_suitable(Builder *builder, Nodes nodes, Device wanted) {
  bool has_specialist = false;
  FOR_EACH(node, nodes) {
    has_specialist |= wanted && declared_device(node) == wanted;
    if (declared_device(node) == DEVICE_GPU)
      reject_native_on_gpu(builder, node);
  }
  Nodes kept = {0};
  FOR_EACH(node, nodes) {
    if (has_specialist ? declared_device(node) == wanted : can_run_on(builder, node, wanted))
      APPEND(builder->scratch, kept, node);
  }
  return kept;
}

static Node *pick(Builder *builder, Nodes nodes) {
  Node *chosen = nodes.items[0];
  FOR_EACH(node, nodes) {
    FOR_EACH(variant, builder->request->variants)
      chosen = node->stream->variant == variant ? node : chosen;
  }
  for (int i = 1; i < nodes.count; i++) {
    const Node *node = nodes.items[i];
    APPEND(builder->arena, chosen->offers,
           (Offer){node->stream->variant, find_native(builder, node, true)});
  }
  return chosen;
}

Node *build_implementation(Builder *builder, Node added, Arguments arguments, const Type *flowing) {
  const Stream *stream = added.stream;
  Node *plain = arena_copy(builder->arena, &added, sizeof added);
  // Messages are addressed to the plain filter's handlers.
  bool has_choice = stream->variants.count && !plain->portals.count;
  build_node(builder, plain, has_choice ? copy_arguments(builder, stream, arguments) : arguments,
             flowing);
  if (!has_choice && !plain->device)
    return plain;
  Nodes nodes = {0};
  APPEND(builder->scratch, nodes, plain);
  if (has_choice) {
    Trial trial = {builder, .arguments = arguments, flowing};
    FOR_EACH(variant, stream->variants) {
      Node *node = build_variant(trial, plain, variant);
      if (node)
        APPEND(builder->scratch, nodes, node);
    }
    slots_release(builder->partial.machine, arguments.slots, stream->parameters.count);
  }
  nodes = keep_suitable(builder, nodes, wanted_device(plain));
  if (!nodes.count && pin_of(plain))
    reject_pin(builder, plain);
  return nodes.count ? pick(builder, nodes) : plain;
}
