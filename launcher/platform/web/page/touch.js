// The touch buttons, which stand in for the first controller.

/** They appear on a device that has only a touch screen, or at the first touch. */
class TouchButtons {
    /** @type {Map<number, number>} The buttons that each finger holds. */
    fingers = new Map();
    /** @type {number | undefined} */
    stickFinger = undefined;
    held = 0;

    /** @param {Input} input */
    constructor(input) {
        const show = (/** @type {boolean} */ shown) =>
            document.body.classList.toggle('touched', shown);
        show(input.lastDevice === DEVICE.TOUCH);
        addEventListener('pointerup', event => event.pointerType === 'touch' && show(true));
        addEventListener('keydown', () => show(false));
        for (const type of POINTER_EVENTS)
            element('touch').addEventListener(type, event => this.take(input, event));
    }

    /** @param {Set<string>} inputs Those of the game; the others' buttons are put away. */
    offer(inputs) {
        element('stick').toggleAttribute('hidden', !inputs.has('STICK'));
        for (const button of document.querySelectorAll('[data-button]'))
            button.toggleAttribute('hidden', !inputs.has(button.getAttribute('data-button') ?? ''));
    }

    /**
     * Eight ways, with the straight ones wider than the diagonals.
     * @param {PointerEvent} event
     */
    steer(event) {
        const box = element('stick').getBoundingClientRect();
        const x = (event.clientX - box.x) / box.width * 2 - 1;
        const y = (event.clientY - box.y) / box.height * 2 - 1;
        return directionBits(x, y, Math.max(0.25, Math.hypot(x, y) / 2));
    }

    /**
     * A finger keeps the stick wherever it goes, and may slide from one button to another.
     * @param {Input} input
     * @param {PointerEvent} event
     */
    take(input, event) {
        if (event.type === 'pointerdown') window.focus();
        if (event.type === 'pointerdown' && event.target === element('stick'))
            this.stickFinger = event.pointerId;
        if (event.buttons === 0) {
            this.fingers.delete(event.pointerId);
            if (event.pointerId === this.stickFinger) this.stickFinger = undefined;
        } else if (event.pointerId === this.stickFinger) {
            this.fingers.set(event.pointerId, this.steer(event));
        } else {
            const under = document.elementFromPoint(event.clientX, event.clientY);
            this.fingers.set(event.pointerId, buttonBit(under?.getAttribute('data-button') ?? ''));
        }
        const held = [...this.fingers.values()].reduce((all, bits) => all | bits, 0);
        input.changeButtons(0, DEVICE.TOUCH, this.held, held);
        this.held = held;
        this.show();
    }

    show() {
        const holds = (/** @type {string} */ name) => Number((this.held & buttonBit(name)) !== 0);
        for (const button of document.querySelectorAll('[data-button]'))
            button.classList.toggle('held', holds(button.getAttribute('data-button') ?? '') > 0);
        element('stick').style.setProperty('--x', `${holds('RIGHT') - holds('LEFT')}`);
        element('stick').style.setProperty('--y', `${holds('DOWN') - holds('UP')}`);
    }
}

/**
 * What a game needs of the player: what `pack` found in its code (web_inputs.h), the buttons that
 * its controls name, and the two that the title card and the pause menu take.
 * @param {Program} program
 * @param {number} game -1 for the menu.
 */
function inputsOf(program, game) {
    if (game < 0) return new Set(['STICK', 'A', 'START', 'WHEEL']);
    const inCode = pageData('inputs').split(',')[game].split(' ').filter(Boolean);
    /* Its code may lie outside its folder, or go through the buttons by number. */
    if (inCode.length === 0) return new Set(['STICK', ...BUTTONS]);
    const keys = program.text(program.calls.controls(game)).replace(/:.*/g, '');
    const named = (keys.match(/\b([ABXYLR]|Select)\b/g) ?? []).map(name => name.toUpperCase());
    if (/[←↑↓→]|arrows/i.test(keys)) named.push('STICK');
    if (/wheel/i.test(keys)) named.push('WHEEL');
    return new Set([...inCode, ...named, 'A', 'START']);
}
