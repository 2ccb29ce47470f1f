// The keyboard and the pointer, as the events of launcher/platform.h.

const EVENT = {
    PRESS: 1,
    RELEASE: 2,
    AXIS: 3,
    MOVE: 4,
    WHEEL: 5,
    KEY_DOWN: 6,
    KEY_UP: 7,
    TEXT: 8,
    FOCUS: 1001,
    REDRAW: 1002,
    UNPLUGGED: 1003,
};

/** In the order of pp_button. */
const BUTTONS = 'UP DOWN LEFT RIGHT A B X Y L R START SELECT MOUSE1 MOUSE2 MOUSE3'.split(' ');

/**
 * @typedef {object} RawEvent
 * @property {number} type
 * @property {number} [player]
 * @property {number} [code]
 * @property {number} [x]
 * @property {number} [y]
 * @property {number} [modifiers]
 * @property {number} [character]
 * @property {string} [text]
 */

/** From a browser's name for a key's position to its pp_key. Function keys stay the browser's. */
function keyNumbers() {
    /** @type {(prefix: string, names: Iterable<string>) => string[]} */
    const each = (prefix, names) => [...names].map(name => prefix + name);
    /** @type {[number, string[]][]} */
    const runs = [
        [4, each('Key', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ')],
        [30, each('Digit', '1234567890')],
        [
            40,
            'Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash'.split(
                ' ')
        ],
        [51, 'Semicolon Quote Backquote Comma Period Slash CapsLock'.split(' ')],
        [72, 'Pause Insert Home PageUp Delete End PageDown'.split(' ')],
        [79, each('Arrow', ['Right', 'Left', 'Down', 'Up'])],
        [
            84,
            each(
                'Numpad',
                ['Divide', 'Multiply', 'Subtract', 'Add', 'Enter', ...'1234567890', 'Decimal'])
        ],
        [
            224,
            ['Left', 'Right'].flatMap(
                side => ['Control', 'Shift', 'Alt', 'Meta'].map(key => key + side))
        ],
    ];
    return new Map(runs.flatMap(([first, names]) => names.map((name, i) => [name, first + i])));
}

class Input {
    /** @type {RawEvent[]} */
    queue = [];
    /** @type {Set<number>} */
    keysDown = new Set();
    keyNumbers = keyNumbers();
    wantsKeys = false;
    /** While it is false, the keys are the browser's. */
    listening = false;

    constructor() {
        addEventListener('keydown', event => this.takeKey(event, true));
        addEventListener('keyup', event => this.takeKey(event, false));
        addEventListener('focus', () => this.add({type: EVENT.FOCUS, code: 1}));
        addEventListener('blur', () => this.loseFocus());
        document.addEventListener('visibilitychange', () => document.hidden && this.loseFocus());
        addEventListener('contextmenu', event => this.listening && event.preventDefault());
        const screen = element('screen');
        new ResizeObserver(() => this.add({type: EVENT.REDRAW})).observe(screen);
        for (const type of /** @type {const} */ (
                 ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']))
            screen.addEventListener(type, event => this.takePointer(event));
        screen.addEventListener('wheel', event => {
            event.preventDefault();
            this.add({type: EVENT.WHEEL, x: Math.sign(event.deltaX), y: -Math.sign(event.deltaY)});
        }, {passive: false});
    }

    /** @param {RawEvent} event */
    add(event) {
        if (this.listening) this.queue.push(event);
    }

    /**
     * Sends the difference between two sets of buttons, each with a bit for a pp_button.
     * @param {number} player
     * @param {number} before
     * @param {number} now
     */
    changeButtons(player, before, now) {
        BUTTONS.forEach((_, code) => {
            if ((before ^ now) >> code & 1)
                this.add({type: now >> code & 1 ? EVENT.PRESS : EVENT.RELEASE, player, code});
        });
    }

    /**
     * @param {KeyboardEvent} event
     * @param {boolean} down
     */
    takeKey(event, down) {
        const code = this.keyNumbers.get(event.code);
        if (!code || !this.listening || (down && event.metaKey)) return;
        if (!event.ctrlKey && (event.code !== 'Tab' || this.wantsKeys)) event.preventDefault();
        this.keysDown[down ? 'add' : 'delete'](code);
        const typed = [...event.key].length === 1 ? event.key : '';
        this.add({
            type: down ? EVENT.KEY_DOWN : EVENT.KEY_UP,
            code,
            modifiers: +event.shiftKey | +event.ctrlKey << 1 | +event.altKey << 2 |
                +event.repeat << 3,
            character: typed.trim().toLowerCase().codePointAt(0),
        });
        if (down && typed && this.wantsKeys && !event.ctrlKey)
            this.add({type: EVENT.TEXT, text: typed});
    }

    /** No release will come for a key that is let go elsewhere. */
    loseFocus() {
        this.keysDown.forEach(code => this.add({type: EVENT.KEY_UP, code}));
        this.keysDown.clear();
        this.add({type: EVENT.FOCUS, code: 0});
    }

    pointerButtons = 0;

    /** @param {PointerEvent} event */
    takePointer(event) {
        if (event.type === 'pointerdown') {
            window.focus();
            element('screen').setPointerCapture(event.pointerId);
        }
        if (event.type !== 'pointercancel') {
            const [x, y] =
                [event.clientX, event.clientY].map(at => Math.floor(at * devicePixelRatio));
            this.add({type: EVENT.MOVE, x, y});
        }
        const buttons = (event.buttons & 7) << BUTTONS.indexOf('MOUSE1');
        this.changeButtons(0, this.pointerButtons, buttons);
        this.pointerButtons = buttons;
    }

    /**
     * @param {Program} program
     * @returns {Imports}
     */
    imports(program) {
        return {
            wantKeys: wanted => this.wantsKeys = wanted !== 0,
            poll: (fields, text, size) => {
                const e = this.queue.shift();
                if (!e) return false;
                program.words(fields, 7).set([
                    e.type, e.player, e.code, e.x, e.y, e.modifiers, e.character
                ].map(n => n ?? 0));
                program.putText(e.text, text, size);
                return true;
            },
        };
    }
}
