#include "blame/parts.h"

#include "base/words.h"

/* Functions are given by their full names, with an underscore for each space; Python's as py-spy
 * writes them. */
static const struct {
    const char *name;
    const char *functions;
} parts[FF_PARTS] = {
    [FF_PART_NONE] = {"", ""},
    [FF_PART_WAITING] = {"(waiting)", "(idle) IDLE.IDLE cpu_idle* cpu_startup_entry* do_idle*"},
    [FF_PART_COLLECTOR] = {"(garbage collector)",
                           "(garbage_collector) GC.GC GarbageCollect runtime.gc* runtime.bgsweep "
                           "runtime.bgscavenge runtime._GC G1* GCTaskThread::* GangWorker::* "
                           "WorkerThread::run* ConcurrentGCThread::* VM_G1* VM_GenCollect* "
                           "VM_ParallelGC* v8::internal::ConcurrentMarking* v8::internal::Heap::* "
                           "v8::internal::Scavenger* v8::internal::Sweeper* gc_collect_main"},
    [FF_PART_COMPILER] = {"(JIT compiler)",
                          "CompileBroker::* v8::internal::compiler::* "
                          "v8::internal::OptimizingCompile* v8::internal::maglev*"},
    [FF_PART_SCHEDULER] = {"(scheduler)", "runtime.mcall runtime.schedule runtime.sysmon "
                                          "runtime.morestack runtime.findRunnable"},
    [FF_PART_START] = {"(start-up)", "_dl_start* _dl_init dl_main Threads::create_vm* "
                                     "JNI_CreateJavaVM sun.launcher.* Py_InitializeFromConfig "
                                     "node::InitializeOncePerProcess* compileForInternalLoader "
                                     "_find_and_load*"},
    [FF_PART_PROFILER] = {"(profiler)", "PROFILING.OVERHEAD_of runtime/pprof.* jdk.jfr.* Jfr*"},
    [FF_PART_KERNEL] = {"(kernel)", "ret_from_fork* kthread kthread_[k]"},
    [FF_PART_NO_STACK] = {FF_NO_STACK, "(no_stack)"},
    [FF_PART_OTHER] = {"(outside own code)", ""},
};

/* Calls that block, where they end a stack. */
static const char blocking_calls[] =
    "epoll_wait* epoll_pwait* __GI_epoll_* __poll __GI___poll poll ppoll __select kevent "
    "nanosleep __nanosleep *clock_nanosleep pthread_cond_wait* pthread_cond_timedwait* "
    "__futex_abstimed_wait* futex_wait* __psynch_cvwait mach_msg_trap runtime.gopark "
    "runtime.netpoll runtime.notetsleepg *Unsafe.park *Object.wait *Object.wait0 *Thread.sleep "
    "*Thread.sleep0 *EPoll.wait *.epollWait *Net.accept *Net.poll *time.sleep> *select.select> "
    "*posix.waitpid> <method_'poll'_of_'select.* <method_'control'_of_'select.* "
    "<method_'acquire'_of_'_thread.* <method_'_accept'_of_* select_(selectors.py* "
    "wait_(threading.py* _wait_for_tstate_lock_(* accept_(socket.py* _worker_(concurrent/* "
    "sleep_[c_function]*";

/* What only carries a call to its target, interrupts it, or has no name. */
static const char glue[] =
    "Builtins_CEntry* Builtins_Interpreter* Builtins_Call* Builtins_Construct* Builtins_JS* "
    "Builtins_Baseline* Interpreter StubRoutines* call_stub itable_stub "
    "vtable_stub I2C/C2I* *@plt runtime.asyncPreempt* runtime.systemstack* runtime.morestack* "
    "asm_sysvec_* asm_common_interrupt* [unknown] 0x* (unknown)*";

typedef struct {
    char text[128];
} spelling;

/* The frame's name as the lists above write it, perhaps in `room`. */
static ff_bytes listed_name(const ff_frame *frame, spelling *room)
{
    ff_bytes file = frame->location.file;
    if (ff_bytes_ends(file, ".py"))
        g_snprintf(room->text, sizeof room->text, "%s (%.*s", frame->name, (int)file.length,
                   file.data);
    else if (strchr(frame->full, ' '))
        g_strlcpy(room->text, frame->full, sizeof room->text);
    else
        return ff_bytes_of(frame->full);
    return ff_bytes_of(g_strdelimit(room->text, " ", '_'));
}

static bool is_among(const char *functions, const ff_frame *frame)
{
    spelling room;
    return ff_words_have(functions, listed_name(frame, &room));
}

const char *ff_part_name(ff_part part)
{
    return parts[part].name;
}

ff_part ff_part_named(const char *name)
{
    for (ff_part part = FF_PART_WAITING; part < FF_PARTS; part++)
        if (strcmp(parts[part].name, name) == 0)
            return part;
    return FF_PART_NONE;
}

ff_part ff_part_of_frame(const ff_frame *frame)
{
    spelling room;
    ff_bytes name = listed_name(frame, &room);
    for (ff_part part = FF_PART_WAITING; part < FF_PART_OTHER; part++)
        if (ff_words_have(parts[part].functions, name))
            return part;
    return FF_PART_NONE;
}

bool ff_frame_is_idle(const ff_frame *frame)
{
    return is_among(parts[FF_PART_WAITING].functions, frame);
}

bool ff_frame_is_glue(const ff_frame *frame)
{
    return (frame->flags & FF_FRAME_SYNTHETIC) || is_among(glue, frame);
}

bool ff_may_count_waiting(const ff_profile *profile, int column)
{
    const ff_metric *metric = &profile->columns[column].metric;
    const char *format = profile->run.format ? profile->run.format : "";
    if (strstr(metric->name, "wall"))
        return true;
    return metric->dimension != FF_DIMENSION_BYTES &&
           ff_words_have("time samples", ff_bytes_of(metric->name)) &&
           !ff_words_have("perf* pprof ghc* eventlog", ff_bytes_of(format));
}

bool ff_frame_blocks(const ff_frame *frame)
{
    return is_among(blocking_calls, frame);
}
