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
    FULL_SCREEN: 1005,
};

/** Values of platform_device. */
const DEVICE = {
    KEYBOARD: 0,
    XBOX: 1,
    PLAYSTATION: 2,
    NINTENDO: 3,
    TOUCH: 5
};

const POINTER_EVENTS =
    /** @type {const} */ (['pointerdown', 'pointermove', 'pointerup', 'pointercancel']);

/** In the order of pp_button. */
const BUTTONS = 'UP DOWN LEFT RIGHT A B X Y L R START SELECT MOUSE1 MOUSE2 MOUSE3'.split(' ');

/**
 * @typedef {object} RawEvent
 * @property {number} type
 * @property {number} [device]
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
    /** Whether a game is running: not the menu, and with no dialog over it. */
    isPlaying = false;
    usesWheel = false;
    lastDevice = matchMedia('(pointer: coarse)').matches ? DEVICE.TOUCH : DEVICE.KEYBOARD;
    /** @type {Map<number, number>} What keys type in this player's layout, as far as is known. */
    characters = new Map();
    /** When the focus came back, in the events' time: Infinity while it is away. */
    focusTime = -Infinity;
    pointerButtons = 0;
    isRefocusingClick = false;

    constructor() {
        this.askForLayout();
        addEventListener('keydown', event => this.takeKey(event, true));
        addEventListener('keyup', event => this.takeKey(event, false));
        addEventListener('focus', () => this.gainFocus());
        addEventListener('blur', () => this.loseFocus());
        addEventListener('contextmenu', event => this.listening && event.preventDefault());
        const screen = element('screen');
        new ResizeObserver(() => this.add({type: EVENT.REDRAW})).observe(screen);
        for (const type of POINTER_EVENTS)
            screen.addEventListener(type, event => this.takePointer(event));
        screen.addEventListener('wheel', event => {
            /* With Ctrl it is the browser's zoom. */
            if (!this.listening || event.ctrlKey) return;
            if (this.usesWheel) event.preventDefault();
            this.add({type: EVENT.WHEEL, x: Math.sign(event.deltaX), y: -Math.sign(event.deltaY)});
        }, {passive: false});
    }

    /**
     * Only Chromium tells, and in a frame only if that allows it. Else keys are learnt as pressed.
     */
    async askForLayout() {
        try {
            /** @type {Map<string, string>} */
            const layout = await /** @type {any} */ (navigator).keyboard.getLayoutMap();
            layout.forEach((typed, name) => this.learnKey(name, typed));
            this.add({type: EVENT.REDRAW});
        } catch {
        }
    }

    /**
     * @param {string} name
     * @param {string} typed
     */
    learnKey(name, typed) {
        const code = this.keyNumbers.get(name), character = typed.trim().codePointAt(0);
        if (code && character && !name.startsWith('Numpad')) this.characters.set(code, character);
    }

    /** @param {RawEvent} event */
    add(event) {
        if (this.listening) this.queue.push(event);
    }

    /**
     * Sends the difference between two sets of buttons, each with a bit for a pp_button.
     * @param {number} player
     * @param {number} device
     * @param {number} before
     * @param {number} now
     */
    changeButtons(player, device, before, now) {
        BUTTONS.forEach((_, code) => {
            const type = now >> code & 1 ? EVENT.PRESS : EVENT.RELEASE;
            if ((before ^ now) >> code & 1) this.add({type, device, player, code});
        });
    }

    /**
     * @param {KeyboardEvent} event
     * @param {boolean} down
     */
    takeKey(event, down) {
        const code = this.keyNumbers.get(event.code);
        if (!code || !this.listening || (down && event.metaKey)) return;
        /* Tab is a button in play. So that the keyboard is not trapped, Shift+Tab leaves a pause.
         */
        if (down && event.code === 'Tab' && event.shiftKey && !this.isPlaying) return;
        if (!event.ctrlKey) event.preventDefault();
        this.keysDown[down ? 'add' : 'delete'](code);
        const typed = [...event.key].length === 1 ? event.key : '';
        if (!event.shiftKey && !event.altKey && !event.getModifierState('AltGraph'))
            this.learnKey(event.code, typed.toLowerCase());
        this.add({
            type: down ? EVENT.KEY_DOWN : EVENT.KEY_UP,
            device: DEVICE.KEYBOARD,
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
        this.focusTime = Infinity;
    }

    gainFocus() {
        this.add({type: EVENT.FOCUS, code: 1});
        if (this.focusTime === Infinity) this.focusTime = performance.now();
        this.askForLayout();
    }

    /** The program pauses a game that loses the focus. */
    pause() {
        this.add({type: EVENT.FOCUS, code: 0});
        if (document.hasFocus()) this.add({type: EVENT.FOCUS, code: 1});
    }

    /** @param {PointerEvent} event */
    takePointer(event) {
        /* The click that brings the focus back must choose nothing in the pause menu. A frame gets
         * the focus after that click, and a window just before it. */
        const SAME_CLICK_MS = 150, isAway = event.timeStamp - this.focusTime < SAME_CLICK_MS;
        if (event.type === 'pointerdown') {
            this.isRefocusingClick = isAway && !this.isPlaying;
            window.focus();
            this.focusTime = -Infinity;
            element('screen').setPointerCapture(event.pointerId);
        }
        if (this.isRefocusingClick) {
            this.isRefocusingClick = event.buttons !== 0;
            return;
        }
        /* Nor may the pointer, on its way there, move the choice from Resume. */
        if (isAway && !this.isPlaying && this.pointerButtons === 0) return;
        const device = event.pointerType === 'touch' ? DEVICE.TOUCH : DEVICE.KEYBOARD;
        if (event.type !== 'pointercancel') {
            const box = element('screen').getBoundingClientRect();
            const [x, y] = [event.clientX - box.x, event.clientY - box.y].map(
                at => Math.floor(at * devicePixelRatio));
            this.add({type: EVENT.MOVE, x, y});
        }
        const buttons = (event.buttons & 7) << BUTTONS.indexOf('MOUSE1');
        this.changeButtons(0, device, this.pointerButtons, buttons);
        this.pointerButtons = buttons;
    }

    /**
     * @param {Program} program
     * @returns {Imports}
     */
    imports(program) {
        return {
            wantKeys: wanted => this.wantsKeys = wanted !== 0,
            eventDevice: () => this.lastDevice,
            keyCharacter: key => this.characters.get(key) ?? 0,
            poll: (fields, text, size) => {
                const e = this.queue.shift();
                if (!e) return false;
                this.lastDevice = e.device ?? this.lastDevice;
                program.words(fields, 7).set([
                    e.type, e.player, e.code, e.x, e.y, e.modifiers, e.character
                ].map(n => n ?? 0));
                program.putText(e.text, text, size);
                return true;
            },
        };
    }
}
