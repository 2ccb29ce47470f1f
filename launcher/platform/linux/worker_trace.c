/* Inside a worker: writing down where the plugin was when it crashed, hung or called exit. All of
 * it may run in a signal handler, over a damaged heap, so the launcher looks up the names. */
#include "linux.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>

enum {
    MAX_FRAMES = 1 << 20, /* more than a stack of the usual size holds */
    HANG_SAMPLES = 100,
    SAMPLE_INTERVAL_NS = 100000,
    LARGEST_FRAME = 64 << 20
};

static call_trace *shared;
static uintptr_t stack_top, stack_size;
static timer_t sample_timer;

typedef struct {
    call_trace *trace;
    int frames;
} walk;

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *user)
{
    walk *w = user;
    int was_interrupted;
    uintptr_t address = _Unwind_GetIPInfo(context, &was_interrupted);
    /* A return address is that of whatever follows the call. */
    address -= !was_interrupted;
    Dl_info info;
    struct link_map *object;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    if (dladdr1((void *)address, &info, (void **)&object, RTLD_DL_LINKMAP) &&
        strncmp(object->l_name, "/proc/", 6) == 0)
        w->trace->addresses[w->trace->depth++] = address - object->l_addr;
    return w->trace->depth < MAX_TRACE_DEPTH && ++w->frames < MAX_FRAMES ? _URC_NO_REASON
                                                                         : _URC_END_OF_STACK;
}

/* A damaged stack can crash this too, and what it has written by then stands. */
static void take_trace(call_trace *trace)
{
    trace->depth = 0;
    _Unwind_Backtrace(note_frame, &(walk){.trace = trace});
}

/* A call through a bad pointer has led to where there is no code to unwind. */
static void undo_wild_call(const siginfo_t *info, ucontext_t *context)
{
#ifdef __x86_64__
    greg_t *registers = context->uc_mcontext.gregs;
    if (info->si_signo == SIGSEGV && registers[REG_RIP] == (greg_t)info->si_addr) {
        registers[REG_RIP] = *(greg_t *)registers[REG_RSP] - 1; /* NOLINT(performance-*) */
        registers[REG_RSP] += (greg_t)sizeof(greg_t);
    }
#else
    (void)info, (void)context;
#endif
}

static void on_crash(int number, siginfo_t *info, void *context)
{
    shared->overflowed =
        number == SIGSEGV && stack_top - (uintptr_t)info->si_addr < stack_size + LARGEST_FRAME;
    undo_wild_call(info, context);
    take_trace(shared);
    /* The handler has been reset, so the launcher sees the worker die of this signal. */
    sigset_t own;
    sigemptyset(&own);
    sigaddset(&own, number);
    sigprocmask(SIG_UNBLOCK, &own, NULL);
    raise(number);
}

/* Drops the inner calls that `sample` shows to have returned. */
static void keep_lasting_calls(call_trace *trace, const call_trace *sample)
{
    if (sample->depth == 0 || sample->depth == MAX_TRACE_DEPTH || trace->depth == MAX_TRACE_DEPTH)
        return;
    uint32_t kept = 1;
    while (kept < trace->depth && kept < sample->depth &&
           trace->addresses[trace->depth - kept] == sample->addresses[sample->depth - kept])
        kept++;
    if (kept >= trace->depth)
        return;
    memmove(trace->addresses, trace->addresses + trace->depth - kept, kept * sizeof(uint64_t));
    trace->depth = kept;
}

/* One look would blame whatever the loop happened to be calling, so it takes many. */
static void on_asked(int number)
{
    static int samples;
    call_trace sample;
    (void)number;
    take_trace(samples == 0 ? shared : &sample);
    if (samples > 0)
        keep_lasting_calls(shared, &sample);
    const struct itimerspec soon = {.it_value.tv_nsec = SAMPLE_INTERVAL_NS};
    if (++samples == HANG_SAMPLES || timer_settime(sample_timer, 0, &soon, NULL) != 0)
        _exit(1);
}

static void on_exit_call(void) { take_trace(shared); }

void worker_trace_faults(void)
{
    shared = os_memory_view(&(os_memory){.handle = WORKER_TRACE}, sizeof *shared);
    close(WORKER_TRACE);
    if (!shared)
        return;
    struct rlimit limit;
    stack_top = (uintptr_t)__builtin_frame_address(0);
    stack_size = getrlimit(RLIMIT_STACK, &limit) == 0 ? limit.rlim_cur : 0;

    struct sigaction action = {.sa_sigaction = on_crash,
                               .sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND)};
    sigfillset(&action.sa_mask);
    system_handle_crashes(&action);
    action.sa_handler = on_asked;
    action.sa_flags = SA_ONSTACK | SA_RESTART;
    sigaction(WORKER_TRACE_SIGNAL, &action, NULL);
    timer_create(
        CLOCK_MONOTONIC,
        &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = WORKER_TRACE_SIGNAL},
        &sample_timer);
    atexit(on_exit_call);
}
