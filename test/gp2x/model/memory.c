/* The program's address space. Unicorn has each region whole; the page table says which pages of it
 * the program may use. */
#include "machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define HEAP_SIZE (32u << 20)
#define FIRST_MAPPING 0x40000000u
#define PAGE_COUNT (1u << 20)

enum { MAPPING_SHARED = 1, MAPPING_FIXED = 0x10, MAPPING_ANONYMOUS = 0x20, STACK_RESOURCE = 3 };

typedef struct host_mapping {
    void *bytes;
    size_t size;
} host_mapping;

/* Zeroed pages that cost nothing until touched, and last as long as the model. */
uint8_t *memory_from_host(model *m, size_t size)
{
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (bytes == MAP_FAILED) {
        perror("mmap");
        abort();
    }
    buffer_add(&m->host_mappings, &(host_mapping){bytes, size}, sizeof(host_mapping));
    return bytes;
}

void memory_free_all(model *m)
{
    const host_mapping *all = (const host_mapping *)m->host_mappings.bytes;
    for (size_t i = 0; i < m->host_mappings.length / sizeof *all; i++)
        munmap(all[i].bytes, all[i].size);
    buffer_free(&m->host_mappings);
}

static uint32_t usable_size(const process *p, const region *r)
{
    return r->kind == REGION_HEAP ? whole_pages(p->heap_end) - r->address : r->size;
}

static void fill_pages(process *p, const region *r, uint32_t usable)
{
    uint32_t first = r->kind == REGION_STACK ? STACK_SIZE - p->stack_limit : 0;
    for (uint32_t offset = 0; offset < r->size; offset += PAGE_BYTES)
        p->pages[(r->address + offset) / PAGE_BYTES] =
            (page){offset >= first && offset < usable ? r->bytes + offset : NULL, r->kind};
}

/* A region without bytes gets new ones. */
static region *add_region(model *m, region wanted)
{
    process *p = &m->process;
    region *r = p->regions;
    while (r < p->regions + MAX_REGIONS - 1 && r->size)
        r++;
    if (r->size)
        machine_fault(m, "more mappings than the model has room for");
    *r = wanted;
    r->machine = m;
    if (!r->bytes)
        r->bytes = memory_from_host(m, r->size);
    uc_err error;
    if (r->kind == REGION_REGISTERS) {
        error = uc_mmio_map(p->cpu, r->address, r->size, chip_read, r, chip_write, r);
    } else {
        error = uc_mem_map_ptr(p->cpu, r->address, r->size, UC_PROT_ALL, r->bytes);
        uc_mem_protect(p->cpu, r->address, r->size, UC_PROT_READ | UC_PROT_EXEC);
    }
    if (error != UC_ERR_OK)
        machine_fault(m, "0x%x cannot be mapped: %s", r->address, uc_strerror(error));
    fill_pages(p, r, usable_size(p, r));
    return r;
}

void memory_load(model *m)
{
    process *p = &m->process;
    p->pages = (page *)memory_from_host(m, PAGE_COUNT * sizeof(page));
    for (int i = 0; i < m->program.segment_count; i++) {
        const segment *part = &m->program.segments[i];
        uint32_t start = part->address & ~(PAGE_BYTES - 1);
        p->heap_start = p->heap_end = part->address + part->size;
        const region *r =
            add_region(m, (region){.address = start,
                                   .size = whole_pages(p->heap_end) - start,
                                   .kind = part->is_writable ? REGION_PRIVATE : REGION_CODE});
        memcpy(r->bytes + part->address - start, m->program.file.bytes + part->file_offset,
               part->file_size);
    }
    p->stack_low = STACK_TOP - PAGE_BYTES;
    p->stack_limit = STACK_SIZE;
    add_region(
        m, (region){.address = whole_pages(p->heap_end), .size = HEAP_SIZE, .kind = REGION_HEAP});
    add_region(
        m, (region){.address = STACK_TOP - STACK_SIZE, .size = STACK_SIZE, .kind = REGION_STACK});

    const uint32_t sigreturn = 0xEF900077;
    const region *kernel =
        add_region(m, (region){.address = SIGNAL_RETURN, .size = PAGE_BYTES, .kind = REGION_CODE});
    memcpy(kernel->bytes, &sigreturn, sizeof sigreturn);
}

void memory_check_use(model *m)
{
    const process *p = &m->process;
    uint32_t used = STACK_TOP - p->stack_low;
    for (const region *r = p->regions; r < p->regions + MAX_REGIONS; r++)
        if (r->kind != REGION_STACK && r->kind != REGION_UPPER && r->kind != REGION_REGISTERS)
            used += usable_size(p, r);
    if (used > m->peak_memory)
        m->peak_memory = used;
    if (used > MODEL_MEMORY_LIMIT)
        machine_fault(m, "%u bytes of memory are in use, more than %u MB", used,
                      MODEL_MEMORY_LIMIT >> 20);
}

bool memory_read(const process *p, uint32_t address, void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++, address++) {
        const page *at = &p->pages[address / PAGE_BYTES];
        if (!at->bytes)
            return false;
        ((uint8_t *)bytes)[i] = at->bytes[address % PAGE_BYTES];
    }
    return true;
}

bool memory_write(process *p, uint32_t address, const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++, address++) {
        const page *at = &p->pages[address / PAGE_BYTES];
        if (!at->bytes || at->kind == REGION_CODE)
            return false;
        if (at->kind == REGION_STACK && address < p->stack_low)
            p->stack_low = address & ~(PAGE_BYTES - 1);
        at->bytes[address % PAGE_BYTES] = ((const uint8_t *)bytes)[i];
    }
    return true;
}

bool memory_read_string(const process *p, uint32_t address, char *text, size_t size)
{
    for (size_t i = 0; i < size && memory_read(p, address + i, text + i, 1); i++)
        if (!text[i])
            return true;
    return false;
}

static const region *first_region(const process *p, region_kind kind)
{
    const region *r = p->regions;
    while (r->kind != kind)
        r++;
    return r;
}

int32_t memory_stack_limit(model *m, uint32_t resource, uint32_t address, bool is_setting)
{
    process *p = &m->process;
    uint32_t limits[] = {p->stack_limit, UINT32_MAX};
    if (resource != STACK_RESOURCE)
        machine_fault(m, "the limit of resource %u, which the model does not keep", resource);
    if (!is_setting)
        return give(m, address, limits, sizeof limits);
    if (!memory_read(p, address, limits, sizeof limits))
        return -EFAULT;
    p->stack_limit = limits[0] < STACK_SIZE ? limits[0] : STACK_SIZE;
    fill_pages(p, first_region(p, REGION_STACK), STACK_SIZE);
    return 0;
}

int32_t memory_brk(model *m, uint32_t end)
{
    process *p = &m->process;
    const region *heap = first_region(p, REGION_HEAP);
    if (end < p->heap_start)
        return (int32_t)p->heap_end;
    uint32_t before = usable_size(p, heap);
    p->heap_end = end < heap->address + heap->size ? end : heap->address + heap->size;
    uint32_t after = usable_size(p, heap);
    if (after < before)
        memset(heap->bytes + after, 0, before - after);
    fill_pages(p, heap, after);
    memory_check_use(m);
    return (int32_t)p->heap_end;
}

static int32_t choose_file_bytes(model *m, region *r, const open_file *file, uint32_t offset,
                                 uint32_t flags)
{
    uint32_t physical =
        file->kind == FILE_MEMORY ? offset : chip_buffer_address(file->kind) + offset;
    if (file->kind == FILE_CARD) {
        const buffer *contents = &file->on_card->bytes;
        size_t left = offset < contents->length ? contents->length - offset : 0;
        r->bytes = memory_from_host(m, r->size);
        memcpy(r->bytes, contents->bytes + contents->length - left,
               left < r->size ? left : r->size);
    } else if (file->kind != FILE_MEMORY && file->kind != FILE_FB0 && file->kind != FILE_FB1) {
        return -ENODEV;
    } else if (!(flags & MAPPING_SHARED) || (file->flags & OPEN_ACCESS) != OPEN_BOTH) {
        machine_fault(m, "a device was mapped, but not shared and for reading and writing");
    } else if (physical >= REGISTERS_BASE && r->size <= REGISTERS_SIZE &&
               physical - REGISTERS_BASE <= REGISTERS_SIZE - r->size) {
        r->kind = REGION_REGISTERS;
        r->first_register = physical - REGISTERS_BASE;
    } else if (physical >= UPPER_BASE && physical - UPPER_BASE <= UPPER_SIZE - r->size) {
        r->kind = REGION_UPPER;
        r->bytes = m->chip.upper + physical - UPPER_BASE;
    } else {
        machine_fault(m, "physical memory at 0x%x was mapped, which is not the program's",
                      physical);
    }
    return 0;
}

int32_t memory_map(model *m, uint32_t length, uint32_t flags, uint32_t descriptor, uint32_t offset)
{
    process *p = &m->process;
    if (length == 0 || offset % PAGE_BYTES != 0)
        return -EINVAL;
    if (length > UPPER_SIZE || flags & MAPPING_FIXED) {
        machine_fault(m, "a mapping at a fixed address, or of more memory than there is");
        return -ENOMEM;
    }
    region wanted = {.address = FIRST_MAPPING, .size = whole_pages(length), .kind = REGION_PRIVATE};
    for (const region *r = p->regions; r < p->regions + MAX_REGIONS; r++)
        if (r->address < STACK_TOP - STACK_SIZE && r->address + r->size > wanted.address)
            wanted.address = r->address + r->size;
    if (!(flags & MAPPING_ANONYMOUS)) {
        const open_file *file = file_get(p, descriptor);
        int32_t result = file ? choose_file_bytes(m, &wanted, file, offset, flags) : -EBADF;
        if (result != 0)
            return result;
    }
    add_region(m, wanted);
    memory_check_use(m);
    return (int32_t)wanted.address;
}

int32_t memory_unmap(model *m, uint32_t address, uint32_t length)
{
    process *p = &m->process;
    for (region *r = p->regions; r < p->regions + MAX_REGIONS; r++) {
        if (r->size && r->address == address && r->size == whole_pages(length)) {
            uc_mem_unmap(p->cpu, address, r->size);
            fill_pages(p, r, 0);
            *r = (region){0};
            return 0;
        }
    }
    machine_fault(m, "0x%x was unmapped, which is not a whole mapping", address);
    return -EINVAL;
}
