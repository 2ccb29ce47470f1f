// Game controllers.

/** @param {string} name */
function buttonBit(name) { return name ? 1 << BUTTONS.indexOf(name) : 0; }

/**
 * The direction buttons that a push of more than `least` holds.
 * @param {number} x
 * @param {number} y
 * @param {number} least
 */
function directionBits(x, y, least) {
    return Object.entries({LEFT: -x, RIGHT: x, UP: -y, DOWN: y})
        .reduce((all, [name, push]) => push > least ? all | buttonBit(name) : all, 0);
}

/** @param {string} id The maker's USB number is in most, and a name in all. */
function deviceOf(id) {
    if (/(^|vendor: )0?54c\b|playstation|dualshock|dualsense/i.test(id)) return DEVICE.PLAYSTATION;
    if (/(^|vendor: )0?57e\b|nintendo|joy-con/i.test(id)) return DEVICE.NINTENDO;
    return DEVICE.XBOX;
}

/**
 * @typedef {object} PadLayout
 * @property {string} buttons Our name for each of the browser's, with gaps for those we lack.
 * @property {number[]} sticks The axes for left x and y, then right x and y.
 * @property {number[]} [triggerButtons]
 * @property {number[]} [triggerAxes] These rest at -1.
 * @property {number[]} [padAxes] Where the direction pad is two axes.
 * @property {number} [hatAxis] Where it is one, with eight steps clockwise from up at -1.
 */

/**
 * Unless `mapping` is "standard", the browser passes on the order of the system's driver.
 * @param {Gamepad} pad
 * @returns {PadLayout}
 */
function layoutOf(pad) {
    const device = deviceOf(pad.id), axes = pad.axes.length;
    if (pad.mapping === 'standard') {
        /* That goes by place, and Nintendo's A is where the others have B. */
        const face = device === DEVICE.NINTENDO ? 'B,A,Y,X' : 'A,B,X,Y';
        return {
            buttons: `${face},L,R,,,SELECT,START,,,UP,DOWN,LEFT,RIGHT`,
            sticks: [0, 1, 2, 3],
            triggerButtons: [6, 7],
        };
    }
    const linux = {sticks: [0, 1, 3, 4], triggerAxes: [2, 5], padAxes: [6, 7]};
    if (axes === 8 && device === DEVICE.PLAYSTATION)
        return {...linux, buttons: 'A,B,Y,X,L,R,,,SELECT,START'};
    if (axes === 8 && pad.buttons.length <= 11)
        return {...linux, buttons: 'A,B,X,Y,L,R,SELECT,START'};
    /* Of any other, only what nearly all have in common: an unknown axis may be a trigger. */
    const faces = {[DEVICE.PLAYSTATION]: 'X,A,B,Y', [DEVICE.NINTENDO]: 'B,A,Y,X'};
    const rest = pad.buttons.length < 10 ? 'SELECT,START' : ',,SELECT,START';
    const common = {buttons: `${faces[device] ?? 'A,B,X,Y'},L,R,${rest}`, sticks: [0, 1]};
    if (axes >= 10) return {...common, hatAxis: 9};
    return axes >= 6 ? {...common, padAxes: [axes - 2, axes - 1]} : common;
}

/** One controller, and what the program has been told of it. */
class Controller {
    buttons = 0;
    axes = [0, 0, 0, 0, 0, 0];
    /** Whether `padAxes` have been seen at rest. If they are really triggers, they never are. */
    hasCentred = false;

    /** @param {Gamepad} pad */
    constructor(pad) {
        this.index = pad.index;
        this.device = deviceOf(pad.id);
        this.layout = layoutOf(pad);
        this.bits = this.layout.buttons.split(',').map(buttonBit);
    }

    /** @param {Gamepad} pad */
    directions(pad) {
        const {padAxes, hatAxis} = this.layout;
        if (padAxes) {
            const [x, y] = padAxes.map(i => pad.axes[i]);
            this.hasCentred ||= Math.hypot(x, y) < 0.1;
            return this.hasCentred ? directionBits(x, y, 0.5) : 0;
        }
        /* At rest a hat is beyond 1. An axis that is missing reads 0, which is between steps. */
        const hat = hatAxis ? pad.axes[hatAxis] : 0;
        if (hat === 0 || Math.abs(hat) > 1.01) return 0;
        const angle = Math.round((hat + 1) * 3.5) * Math.PI / 4;
        return directionBits(Math.sin(angle), -Math.cos(angle), 0.5);
    }

    /**
     * In the order of pp_axis.
     * @param {Gamepad} pad
     */
    readAxes(pad) {
        const {sticks, triggerButtons, triggerAxes} = this.layout;
        /* A trigger's axis reads 0 until it is first moved. */
        const triggers = triggerButtons?.map(i => pad.buttons[i]?.value) ??
            triggerAxes?.map(i => pad.axes[i] && (pad.axes[i] + 1) / 2) ?? [];
        return [0, 1, 2, 3]
            .map(i => pad.axes[sticks[i]])
            .concat(triggers)
            .map(value => Math.round((value ?? 0) * 32767));
    }

    /**
     * @param {Input} input
     * @param {Gamepad} pad
     * @param {number} player
     */
    read(input, pad, player) {
        const buttons = this.bits.reduce(
            (all, bit, i) => pad.buttons[i]?.pressed ? all | bit : all, this.directions(pad));
        input.changeButtons(player, this.device, this.buttons, buttons);
        this.buttons = buttons;
        this.readAxes(pad).forEach((x, code) => {
            if (x !== this.axes[code])
                input.add({type: EVENT.AXIS, device: this.device, player, code, x});
            this.axes[code] = x;
        });
    }
}

class Controllers {
    /**
     * One for each player. The browser's numbers for them may have gaps.
     * @type {(Controller | undefined)[]}
     */
    places = [undefined, undefined, undefined, undefined];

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
            if (player >= 0) (this.places[player] ??= new Controller(pad)).read(input, pad, player);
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
}
