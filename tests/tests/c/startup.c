// Starts a C program on a Cortex-M in QEMU. Its output and exit code go through semihosting.
#include <stdint.h>
#include <stdlib.h>

// From qemu.ld.
extern uint32_t data_image[], data_start[], data_end[], bss_end[], stack_top[];

int main(void);
void initialise_monitor_handles(void);

static void reset(void) {
#ifdef __ARM_FP
    // CPACR turns the floating-point unit on.
    *(volatile uint32_t *)0xe000ed88 |= 0xfU << 20;
#endif
    const uint32_t *image = data_image;
    for (uint32_t *word = data_start; word < bss_end; word++) {
        *word = word < data_end ? *image++ : 0;
    }
    initialise_monitor_handles();
    exit(main());
}

static void fault(void) { _Exit(3); }

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*handlers[3])(void);
} vectors = {stack_top, {reset, fault, fault}};
