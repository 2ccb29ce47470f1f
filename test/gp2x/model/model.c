/* Booting, the clock, and the loop that runs the program. */
#include "machine.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_MILLION_IPS = 60, DEFAULT_REFRESH_HZ = 60 };

/* A polling loop looks at a clock this many times in a row, with at most so much work between. */
enum { POLLS_IN_A_LOOP = 6, POLL_INSTRUCTIONS = 1000 };
#define POLL_JUMP (50 * MICROSECOND)

model *model_boot(const model_setup *setup)
{
    model *m = must_alloc(sizeof *m);
    m->setup = *setup;
    m->setup.takes_card |= !setup->card;
    if (!setup->card)
        m->setup.card = card_new();
    if (!setup->refresh_hz)
        m->setup.refresh_hz = DEFAULT_REFRESH_HZ;
    m->instruction_time =
        MICROSECOND / (setup->million_ips ? setup->million_ips : DEFAULT_MILLION_IPS);
    buffer_add(&m->output, "", 0);
    if (card_create(m->setup.card, MODEL_HOME, true) == 0)
        card_sync(m->setup.card);

    m->sound.public = (model_sound){.channels = setup->left_mono ? 1 : 2,
                                    .mixer_volume = setup->left_muted ? 0 : 70};
    chip_start(m);
    if (image_load(m)) {
        m->blocks = must_alloc(m->program.code_size / 4 * sizeof(block));
        process_start(m);
    }
    return m;
}

void model_free(model *m)
{
    /* It is switched off, so nothing is closed. */
    for (uint32_t descriptor = 0; descriptor < MAX_DESCRIPTORS; descriptor++)
        free(m->process.files[descriptor]);
    if (m->process.cpu)
        uc_close(m->process.cpu);
    memory_free_all(m);
    image_free(&m->program);
    if (m->setup.takes_card)
        card_free(m->setup.card);
    buffer *buffers[] = {&m->frames, &m->output, &m->fault, &m->sound.fragment, &m->sound.heard};
    for (int i = 0; i < PP_COUNT(buffers); i++)
        buffer_free(buffers[i]);
    free(m->blocks);
    free(m);
}

void machine_fault(model *m, const char *format, ...)
{
    if (m->fault.length)
        return;
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    buffer_print(&m->fault, "%s", text);
    if (!m->executed)
        return;
    const symbol *function = image_function_at(&m->program, m->block_address);
    buffer_print(&m->fault, " (after 0x%x%s%s)", m->block_address, function ? " in " : "",
                 function ? function->name : "");
    uc_emu_stop(m->process.cpu);
}

int64_t machine_now(const model *m) { return m->skipped_time + m->executed * m->instruction_time; }

void machine_poll(model *m)
{
    m->polls = m->executed - m->last_poll <= POLL_INSTRUCTIONS ? m->polls + 1 : 0;
    m->last_poll = m->executed;
    if (m->polls < POLLS_IN_A_LOOP)
        return;
    int64_t to_edge = chip_next_edge(m) - machine_now(m);
    int64_t jump = to_edge < POLL_JUMP ? to_edge : POLL_JUMP;
    m->skipped_time += jump;
    m->stop_after -= jump / m->instruction_time;
    /* The loop may read the counter once more before it sees the edge, which takes no time. */
    if (jump == to_edge)
        m->polls = 0;
}

static void step(model *m)
{
    int64_t now = machine_now(m), wake_time = m->process.wake_time;
    if (wake_time > now) {
        m->skipped_time += (wake_time < m->run_until ? wake_time : m->run_until) - now;
        return;
    }
    signal_deliver(m);
    if (!m->ending.has_ended)
        cpu_run(m, (m->run_until - now) / m->instruction_time + 1);
}

bool model_run(model *m, int frames)
{
    m->run_until += frames * (SECOND / PP_TICKS_PER_SECOND);
    while (!m->fault.length && !m->ending.has_ended && machine_now(m) < m->run_until)
        step(m);
    return !m->fault.length && !m->ending.has_ended;
}

int64_t model_time(const model *m) { return machine_now(m) / MICROSECOND; }
const char *model_fault(const model *m) { return m->fault.length ? m->fault.bytes : NULL; }
const char *model_output(const model *m) { return m->output.bytes; }
model_ending model_get_ending(const model *m) { return m->ending; }
int model_alignment_mode(const model *m) { return m->alignment_mode; }
uint32_t model_peak_memory(const model *m) { return m->peak_memory; }

const model_frame *model_frames(const model *m, int *count)
{
    *count = (int)(m->frames.length / sizeof(model_frame));
    return (const model_frame *)m->frames.bytes;
}

void model_take_profile(model *m, model_profiler *visit, void *user)
{
    const image *program = &m->program;
    for (int i = 0; i < program->symbol_count; i++) {
        const symbol *function = &program->symbols[i];
        uint32_t end = i + 1 < program->symbol_count ? function[1].address - program->code_start
                                                     : program->code_size;
        uint64_t instructions = 0;
        for (uint32_t word = (function->address - program->code_start) / 4; word < end / 4;
             word++) {
            instructions += m->blocks[word].instructions;
            m->blocks[word].instructions = 0;
        }
        if (visit && instructions)
            visit(user, function->name, instructions);
    }
}
