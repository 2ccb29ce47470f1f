/* The CPU: Unicorn's TI925T, an ARMv4T like the ARM920T, with hooks that count and check. */
#include "machine.h"

#include <string.h>

enum { USER_MODE = 0x10, THUMB_BIT = 0x20, EXCEPTION_SWI = 2 };

static int register_id(int number)
{
    static const int last[] = {UC_ARM_REG_SP, UC_ARM_REG_LR, UC_ARM_REG_CPSR};
    return number < CPU_SP ? UC_ARM_REG_R0 + number : last[number - CPU_SP];
}

uint32_t cpu_get(const process *p, int number)
{
    uint32_t value = 0;
    uc_reg_read(p->cpu, register_id(number), &value);
    return value;
}

void cpu_set(process *p, int number, uint32_t value)
{
    uc_reg_write(p->cpu, register_id(number), &value);
}

static void stop(model *m, stop_reason reason)
{
    m->stop = reason;
    uc_emu_stop(m->process.cpu);
}

static void stop_with_signal(model *m, int number)
{
    m->stop_signal = number;
    stop(m, STOP_SIGNAL);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_soft_float(const char *name)
{
    static const char *const kinds[] = {"f", "d", "cf", "cd", "i2", "ui2", "l2", "ul2"};
    for (int i = 0; i < PP_COUNT(kinds); i++)
        if (starts_with(name, "__aeabi_") && starts_with(name + strlen("__aeabi_"), kinds[i]))
            return true;
    return false;
}

static bool refuse_thumb(model *m)
{
    bool is_thumb = cpu_get(&m->process, CPU_STATUS) & THUMB_BIT;
    if (is_thumb)
        machine_fault(m, "Thumb code, which the GP2X's kernel does not support");
    return is_thumb;
}

static void meet_block(model *m, block *b, uint32_t address, uint32_t size)
{
    const symbol *function = image_function_at(&m->program, address);
    bool is_entry = function && function->address == address;
    refuse_thumb(m);
    b->size = size;
    b->starts_wait = is_entry && starts_with(function->name, "wait_");
    b->starts_float = is_entry && is_soft_float(function->name);
}

/* Comes before each run of instructions that ends in a branch. */
static void on_block(uc_engine *cpu, uint64_t address, uint32_t size, void *user)
{
    (void)cpu;
    model *m = user;
    process *p = &m->process;
    if (m->stop != STOP_NONE)
        return;
    if (m->executed >= m->stop_after) {
        p->pc = (uint32_t)address | (cpu_get(p, CPU_STATUS) & THUMB_BIT ? 1 : 0);
        stop(m, STOP_TIME);
        return;
    }
    m->block_address = (uint32_t)address;
    m->executed += size / 4;

    block elsewhere = {0};
    uint32_t offset = (uint32_t)address - m->program.code_start;
    block *b = offset < m->program.code_size ? &m->blocks[offset / 4] : &elsewhere;
    if (b->size != size)
        meet_block(m, b, (uint32_t)address, size);
    if (address == p->wait_return)
        p->wait_return = 0;
    if (b->starts_wait && !p->wait_return)
        p->wait_return = cpu_get(p, CPU_LR);
    if (p->wait_return)
        return;
    b->instructions += size / 4;
    m->frame.instructions += size / 4;
    m->frame.float_calls += b->starts_float;
}

static void on_exception(uc_engine *cpu, uint32_t number, void *user)
{
    (void)cpu;
    if (number == EXCEPTION_SWI)
        stop(user, STOP_CALL);
    else
        stop_with_signal(user, SIGSEGV);
}

/* The page of an access that may go ahead, or NULL. */
static const page *check_access(model *m, uint32_t address, int size, const char *verb)
{
    const page *at = &m->process.pages[address / PAGE_BYTES];
    if (!at->bytes)
        stop_with_signal(m, SIGSEGV);
    else if (address & (size - 1))
        machine_fault(m, "a misaligned %s of %d bytes at 0x%x", verb, size, address);
    else
        return at;
    return NULL;
}

static void on_load(uc_engine *cpu, uc_mem_type type, uint64_t address, int size, int64_t value,
                    void *user)
{
    (void)cpu, (void)type, (void)value;
    model *m = user;
    const page *at = check_access(m, (uint32_t)address, size, "load");
    if (!at || m->process.wait_return)
        return;
    m->frame.bytes_read += size;
    if (at->kind == REGION_UPPER)
        m->frame.screen_reads += size;
}

/* All memory is read-only to Unicorn, and this hook does the storing: Unicorn's own stores each
 * search for translated code to throw away, and take four times as long. */
static bool on_store(uc_engine *cpu, uc_mem_type type, uint64_t address, int size, int64_t value,
                     void *user)
{
    (void)cpu, (void)type;
    model *m = user;
    process *p = &m->process;
    const page *at = check_access(m, (uint32_t)address, size, "store");
    if (!at)
        return false;
    if (at->kind == REGION_CODE) {
        stop_with_signal(m, SIGSEGV);
        return false;
    }
    uint8_t *byte = at->bytes + address % PAGE_BYTES;
    if (size == 4)
        memcpy(byte, &value, 4);
    else if (size == 2)
        memcpy(byte, &value, 2);
    else
        *byte = (uint8_t)value;

    if (!p->wait_return)
        m->frame.bytes_written += size;
    if (at->kind == REGION_UPPER && chip_is_showing(m, byte))
        m->frame.torn_bytes += size;
    if (at->kind == REGION_STACK && address < p->stack_low) {
        p->stack_low = (uint32_t)address & ~(PAGE_BYTES - 1);
        memory_check_use(m);
    }
    return true;
}

static void add_hook(model *m, int type, void (*callback)(void))
{
    uc_hook hook;
    uc_hook_add(m->process.cpu, &hook, type, __extension__(void *) callback, m, 1, 0);
}

void cpu_open(model *m)
{
    process *p = &m->process;
    uc_open(UC_ARCH_ARM, UC_MODE_ARM, &p->cpu);
    uc_ctl_set_cpu_model(p->cpu, UC_CPU_ARM_TI925T);
    cpu_set(p, CPU_STATUS, USER_MODE);
    add_hook(m, UC_HOOK_BLOCK, (void (*)(void))on_block);
    add_hook(m, UC_HOOK_INTR, (void (*)(void))on_exception);
    add_hook(m, UC_HOOK_MEM_WRITE_PROT, (void (*)(void))on_store);
    if (!m->setup.skips_reads)
        add_hook(m, UC_HOOK_MEM_READ, (void (*)(void))on_load);
}

/* A trap that the compiler planted is a crash like any other. Anything else was meant to run. */
static void refuse_instruction(model *m)
{
    uint32_t word = 0;
    memory_read(&m->process, m->process.pc, &word, sizeof word);
    if ((word & 0xFFF000F0u) == 0xE7F000F0u)
        signal_raise_fault(m, SIGILL);
    else if (!refuse_thumb(m))
        machine_fault(m, "the instruction %08x at 0x%x is not ARMv4T", word, m->process.pc);
}

void cpu_run(model *m, int64_t instructions)
{
    const uint64_t no_end = 1; /* no instruction has an odd address */
    process *p = &m->process;
    m->stop = STOP_NONE;
    m->stop_after = m->executed + instructions;
    uc_err error = uc_emu_start(p->cpu, p->pc, no_end, 0, 0);
    if (m->fault.length || m->stop == STOP_TIME)
        return;
    uc_reg_read(p->cpu, UC_ARM_REG_PC, &p->pc);
    if (m->stop == STOP_CALL)
        calls_serve(m);
    else if (m->stop == STOP_SIGNAL)
        signal_raise_fault(m, m->stop_signal);
    else if (error == UC_ERR_INSN_INVALID)
        refuse_instruction(m);
    else if (error == UC_ERR_READ_UNMAPPED || error == UC_ERR_WRITE_UNMAPPED ||
             error == UC_ERR_FETCH_UNMAPPED || error == UC_ERR_FETCH_PROT)
        signal_raise_fault(m, SIGSEGV);
    else
        machine_fault(m, "Unicorn stopped: %s", uc_strerror(error));
}
