// A session's life: its settings, its thread, and how it ends.
#include "rt/embed/state.h"

#include "rt/device/opencl_api.h"
#include "rt/engine/engine.h"
#include "rt/instructions.h"
#include "rt/plan/choice.h"
#include "rt/plan/occasion.h"

#include <fenv.h>
#include <locale.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { SOURCE_LEAD = 2, CALLER_SPIN = 20 * HS_MICROSECOND, USUAL_ELEMENTS = 1920 * 1080 };

// Once the caller has threads, the environment is no longer safe to change.
__attribute__((constructor)) static void prepare_process(void) {
  hs_opencl_prepare_environment();
}

// ---- Errors ----

hs_answer hs_session_complain(hs_session *session, hs_counter *counter, hs_answer answer,
                              const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(counter->complaint.message, sizeof counter->complaint.message, format, arguments);
  va_end(arguments);
  session->latest_error = counter->complaint.message;
  return answer;
}

static void note_failure(hs_session *session, const hs_error *error) {
  snprintf(session->failure, sizeof session->failure, "%s%s%s", error->place,
           *error->place ? ": " : "", error->message);
}

void hs_session_await(hs_session *session, unsigned epoch) {
  hs_signal_wait(&session->hatch.news, epoch, CALLER_SPIN, HS_FOREVER);
}

hs_answer hs_session_outcome(hs_session *session) {
  hs_hatch_close(&session->hatch);
  for (;;) {
    unsigned epoch = hs_signal_epoch(&session->hatch.news);
    if (!session->is_running)
      break;
    hs_session_await(session, epoch);
  }
  if (!*session->failure)
    return HS_ANSWER_ENDED;
  session->latest_error = session->failure;
  return HS_ANSWER_FAILED;
}

const char *hs_session_error(hs_session *session) {
  return session ? session->latest_error : "out of memory";
}

const char *hs_session_warning(hs_session *session) {
  return session && session->hatch.has_warning ? session->hatch.warning : "";
}

// ---- Loans ----

void hs_counter_lend(hs_counter *counter, hs_parcel *parcel, uint64_t *loan) {
  *loan = parcel->loan = ++counter->last_loan;
  parcel->next = counter->loans;
  counter->loans = parcel;
}

hs_parcel **hs_counter_find(hs_counter *counter, uint64_t loan) {
  hs_parcel **link = &counter->loans;
  while (*link && (*link)->loan != loan)
    link = &(*link)->next;
  return *link ? link : NULL;
}

static void recall_loans(hs_session *session, hs_counter *counter) {
  while (counter->loans) {
    hs_parcel *parcel = counter->loans;
    counter->loans = parcel->next;
    hs_hatch_return(&session->hatch, parcel);
  }
}

// ---- The host thread ----

// The results must not depend on the caller's rounding mode or locale. Workers inherit the first.
static void *run_job(void *argument) {
  hs_session *session = argument;
  fesetenv(FE_DFL_ENV);
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  uselocale(plain);
  hs_error error = {0};
  if (!session->engine.run(session->engine.self, &session->job, &(hs_job_result){0}, &error))
    note_failure(session, &error);
  uselocale(LC_GLOBAL_LOCALE);
  if (plain)
    freelocale(plain);
  session->is_running = false;
  hs_signal_notify(&session->hatch.news, HS_EVERYONE);
  return NULL;
}

// Returns when the devices are open and the program's `init` code has run.
static hs_answer start(hs_session *session) {
  hs_hatch_reset(&session->hatch);
  *session->failure = '\0';
  session->items_pulled = 0;
  session->is_finished = false;
  session->is_running = true;
  // The caller's signals are for the caller's threads.
  sigset_t all, usual;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &usual);
  session->has_host = pthread_create(&session->host, NULL, run_job, session) == 0;
  pthread_sigmask(SIG_SETMASK, &usual, NULL);
  if (!session->has_host) {
    note_failure(session, &(hs_error){.message = "cannot start a thread"});
    session->is_running = false;
  }
  for (;;) {
    unsigned epoch = hs_signal_epoch(&session->hatch.news);
    bool is_running = session->is_running;
    if (session->hatch.chunk_items > 0)
      return HS_ANSWER_OK;
    if (!is_running)
      return hs_session_outcome(session);
    hs_session_await(session, epoch);
  }
}

static void stop(hs_session *session) {
  session->hatch.is_abandoned = true;
  hs_hatch_close(&session->hatch);
  if (session->has_host)
    pthread_join(session->host, NULL);
  session->has_host = false;
}

// ---- Settings ----

static bool give_rate(void *self, double *rate, hs_error *error) {
  *rate = ((const hs_session *)self)->input_rate;
  return *rate > 0 || hs_fail(error, HS_FAILED, "input_rate() needs the setting input_rate");
}

static bool open_nothing(void *self, hs_error *error) {
  (void)self, (void)error;
  return true;
}

static const char *keep(const char *text, char **room) {
  const char *copy = text ? *room : NULL;
  if (text)
    *room = stpcpy(*room, text) + 1;
  return copy;
}

static size_t room_for(const char *text) {
  return text ? strlen(text) + 1 : 0;
}

static size_t list_bytes(const hs_option *option, const hs_option_value *value) {
  return value->items && value->count <= INT32_MAX ? value->count * hs_type_bytes(option->element)
                                                   : 0;
}

static bool keep_list(const hs_option *option, hs_option_value *value, char **room,
                      hs_error *error) {
  if (!hs_list_fits(option, value) && option->rank == 2)
    return hs_fail(error, HS_MISUSED, "the option '%s' cannot have %zu rows of %zu values",
                   option->name, value->sizes[0], value->sizes[1]);
  if (!hs_list_fits(option, value) && option->rank > 2)
    return hs_fail(error, HS_MISUSED, "the option '%s' cannot have those sizes", option->name);
  if (!hs_list_fits(option, value))
    return hs_fail(error, HS_MISUSED, "the option '%s' cannot have %zu values", option->name,
                   value->count);
  value->items = memcpy(*room, value->items, list_bytes(option, value));
  *room += list_bytes(option, value);
  return true;
}

static bool take_settings(hs_session *session, const hs_interface *interface,
                          const hs_option_value *options, const hs_session_settings *given,
                          hs_error *error) {
  if (given->threads < 0 || given->threads >= HS_MAX_THREADS || given->batch < 0 ||
      given->steady_states < 0 || given->most_ahead < 0 || !(given->input_rate >= 0))
    return hs_fail(error, HS_MISUSED, "no setting may be negative, nor threads over %d",
                   HS_MAX_THREADS - 1);
  size_t bytes = room_for(given->devices) + room_for(given->split) + 1;
  for (int i = 0; i < interface->option_count; i++)
    bytes += sizeof *options + room_for(options[i].text) +
             list_bytes(&interface->options[i], &options[i]);
  session->options = malloc(bytes);
  if (!session->options)
    return hs_fail(error, HS_FAILED, "out of memory");
  char *room = (char *)(session->options + interface->option_count);
  for (int i = 0; i < interface->option_count; i++) {
    const hs_option *option = &interface->options[i];
    if (option->is_required && !option->is_fixed && !options[i].is_given)
      return hs_fail(error, HS_MISUSED, "the option '%s' is required", option->name);
    hs_option_value *value = &session->options[i];
    *value = (hs_option_value){.text = option->text ? option->text : ""};
    memcpy(value->lanes, option->value, sizeof value->lanes);
    if (options[i].is_given) {
      *value = options[i];
      value->text = option->is_string ? keep(options[i].text, &room) : "";
    }
    if (value->items && !keep_list(option, value, &room, error))
      return false;
  }
  session->input_rate = given->input_rate;
  session->files = (hs_files){.self = session, .input_rate = give_rate, .open = open_nothing};
  session->job =
      (hs_job){.settings = {.threads = (int)given->threads,
                            .batch = given->batch,
                            .iterations = given->steady_states ? given->steady_states : -1,
                            .stats = given->stats,
                            .trace = given->trace},
               .options = session->options,
               .files = &session->files,
               .print = given->print ? given->print : stdout,
               .hatch = &session->hatch};
  session->job.settings.devices = keep(given->devices, &room);
  session->job.settings.split = keep(given->split, &room);
  return true;
}

// The caller sets a session's pace, so its runs teach nothing. Those of the same program, built as
// an executable, do.
static int choose_variant(const hs_alternatives *all, const hs_job *job, const char *name) {
  for (int i = 0; name && i < all->count; i++)
    if (strcmp(all->items[i].name, name) == 0)
      return i;
  if (name || all->count == 1)
    return name ? -1 : 0;
  hs_history *history = hs_history_open(&(hs_hash){all->identity[0], all->identity[1]});
  hs_occasion occasion =
      hs_occasion_of(all->items->program->interface, &job->settings, job->options, false);
  hs_field field = hs_occasion_field(&occasion, all);
  int chosen =
      hs_choose_for_range(history, field.subjects, field.count, USUAL_ELEMENTS, USUAL_ELEMENTS);
  hs_history_close(history);
  return chosen < 0 ? 0 : field.indices[chosen];
}

static bool prepare(hs_session *session, const hs_embedding *embedding,
                    const hs_option_value *options, const hs_session_settings *settings,
                    hs_error *error) {
  const hs_alternatives *all = embedding->alternatives;
  const hs_interface *interface = all->items->program->interface;
  if (!hs_check_instructions(interface->instructions, error) ||
      !take_settings(session, interface, options, settings, error))
    return false;
  int variant = choose_variant(all, &session->job, settings->variant);
  if (variant < 0)
    return hs_fail(error, HS_MISUSED, "there is no variant '%s'", settings->variant);
  if (!hs_engine_create(hs_alternative_program(&all->items[variant], session->options),
                        &session->engine, error))
    return false;
  hs_hatch *hatch = &session->hatch;
  hatch->context = session->engine.self;
  hatch->part_room = (int)hs_larger(embedding->input.slot_count, embedding->output.slot_count);
  hatch->most_ahead = settings->most_ahead;
  if (embedding->input.slot_count == 0 && hatch->most_ahead == 0)
    hatch->most_ahead = SOURCE_LEAD;
  return true;
}

// ---- The whole ----

hs_answer hs_session_create(const hs_embedding *embedding, const hs_option_value *options,
                            const hs_session_settings *settings, hs_session **created) {
  hs_session *session = *created = calloc(1, sizeof *session);
  if (!session)
    return HS_ANSWER_FAILED;
  session->input.side = &embedding->input;
  session->output.side = &embedding->output;
  session->latest_error = "";
  hs_error error = {0};
  if (prepare(session, embedding, options, settings ? settings : &(hs_session_settings){0}, &error))
    return start(session);
  note_failure(session, &error);
  hs_session_outcome(session);
  return error.status == HS_MISUSED ? HS_ANSWER_MISUSED : HS_ANSWER_FAILED;
}

hs_answer hs_session_finish(hs_session *session) {
  if (!session)
    return HS_ANSWER_FAILED;
  session->is_finished = true;
  return hs_session_outcome(session) == HS_ANSWER_ENDED ? HS_ANSWER_OK : HS_ANSWER_FAILED;
}

hs_answer hs_session_restart(hs_session *session) {
  if (!session || !session->engine.self)
    return hs_session_finish(session);
  stop(session);
  session->latest_error = "";
  return start(session);
}

void hs_session_destroy(hs_session *session) {
  if (!session)
    return;
  stop(session);
  recall_loans(session, &session->input);
  recall_loans(session, &session->output);
  hs_hatch_destroy(&session->hatch);
  if (session->engine.self)
    hs_engine_destroy(&session->engine);
  free(session->options);
  free(session);
}
