// Game controllers, and the touch buttons that stand in for the first.

/** @param {string} name */
function buttonBit(name) { return name ? 1 << BUTTONS.indexOf(name) : 0; }

class Controllers {
    /**
     * One for each player. The browser's numbers for them may have gaps.
     * @type {({index: number, buttons: number, axes: number[]} | undefined)[]}
     */
    places = [undefined, undefined, undefined, undefined];
    /** In the browser's standard order. The gaps are the triggers and the sticks' clicks. */
    bits = 'A,B,X,Y,L,R,,,SELECT,START,,,UP,DOWN,LEFT,RIGHT'.split(',').map(buttonBit);

    /** @param {Input} input */
    poll(input) {
        const pads = this.connected();
        this.places.forEach((place, player) => {
            if (place && !pads.some(pad => pad.index === place.index)) {
                this.places[player] = undefined;
                input.add({type: EVENT.UNPLUGGED, player});
            }
        });
        for (const pad of pads) {
            let player = this.places.findIndex(place => place?.index === pad.index);
            if (player < 0) player = this.places.indexOf(undefined);
            if (player >= 0) this.read(input, pad, player);
        }
    }

    /** A frame may be denied them, and then asking throws. */
    connected() {
        try {
            return /** @type {Gamepad[]} */ (navigator.getGamepads().filter(pad => pad?.connected));
        } catch {
            return [];
        }
    }

    /**
     * @param {Input} input
     * @param {Gamepad} pad
     * @param {number} player
     */
    read(input, pad, player) {
        const before = this.places[player];
        const buttons =
            this.bits.reduce((all, bit, i) => pad.buttons[i]?.pressed ? all | bit : all, 0);
        const axes = [0, 1, 2, 3]
                         .map(i => pad.axes[i])
                         .concat([6, 7].map(i => pad.buttons[i]?.value))
                         .map(value => Math.round((value ?? 0) * 32767));
        input.changeButtons(player, before?.buttons ?? 0, buttons);
        axes.forEach((x, code) => {
            if (x !== (before?.axes[code] ?? 0)) input.add({type: EVENT.AXIS, player, code, x});
        });
        this.places[player] = {index: pad.index, buttons, axes};
    }
}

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
        show(matchMedia('(pointer: coarse)').matches);
        addEventListener('pointerup', event => event.pointerType === 'touch' && show(true));
        addEventListener('keydown', () => show(false));
        for (const type of /** @type {const} */ (
                 ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']))
            element('touch').addEventListener(type, event => this.take(input, event));
    }

    /**
     * Eight ways, with the straight ones wider than the diagonals.
     * @param {PointerEvent} event
     */
    steer(event) {
        const box = element('stick').getBoundingClientRect();
        const x = (event.clientX - box.x) / box.width * 2 - 1;
        const y = (event.clientY - box.y) / box.height * 2 - 1;
        const least = Math.max(0.25, Math.hypot(x, y) / 2);
        return buttonBit(
                   x < -least    ? 'LEFT' :
                       x > least ? 'RIGHT' :
                                   '') |
            buttonBit(
                   y < -least    ? 'UP' :
                       y > least ? 'DOWN' :
                                   '');
    }

    /**
     * A finger keeps the stick wherever it goes, and may slide from one button to another.
     * @param {Input} input
     * @param {PointerEvent} event
     */
    take(input, event) {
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
        input.changeButtons(0, this.held, held);
        this.held = held;
        this.show();
    }

    show() {
        const holds = (/** @type {string} */ name) => (this.held & buttonBit(name)) !== 0;
        for (const button of document.querySelectorAll('[data-button]'))
            button.classList.toggle('held', holds(button.getAttribute('data-button') ?? ''));
        element('stick').style.setProperty('--x', `${+ holds('RIGHT') - +holds('LEFT')}`);
        element('stick').style.setProperty('--y', `${+ holds('DOWN') - +holds('UP')}`);
    }
}
