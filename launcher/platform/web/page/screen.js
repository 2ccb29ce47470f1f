// The canvas, and the clock that follows its frames.

/** @param {string} id */
function element(id) { return /** @type {HTMLElement} */ (document.getElementById(id)); }

/** @param {string} name One of the facts that `pack` has written into the page. */
function pageData(name) { return element('program').dataset[name] ?? ''; }

/** A display's frames arrive a little early or late. At about 60 a second, each is one tick. */
class FrameClock {
    microseconds = 1;
    lastFrame = 0;

    /** @param {number} time Milliseconds. */
    advance(time) {
        const TICK = 1e6 / 60, passed = (time - this.lastFrame) * 1000;
        const ticks = Math.round(passed / TICK);
        const onTheBeat = ticks > 0 && Math.abs(passed - ticks * TICK) < TICK / 16;
        this.microseconds += onTheBeat ? ticks * TICK : Math.max(passed, 0);
        this.lastFrame = time;
    }
}

/** In the display's own pixels, so that the program's scale can be a whole number. */
function screenSize() {
    const box = element('screen').getBoundingClientRect();
    return [box.width, box.height].map(side => Math.max(Math.round(side * devicePixelRatio), 1));
}

/** The browser has the last word on it, so the program is told what has really happened. */
class FullScreen {
    /** @param {Input} input */
    constructor(input) {
        this.input = input;
        this.wasFilling = this.fillsDisplay();
        document.addEventListener('fullscreenchange', () => {
            this.report();
            if (!document.fullscreenElement) input.pause();
        });
        /* A site's own button enlarges the frame from outside, which shows here only as a size. */
        addEventListener('resize', () => {
            if (this.wasFilling && !this.fillsDisplay()) input.pause();
            /* That button has taken the keyboard, and is now out of sight. */
            if (!this.wasFilling && this.fillsDisplay()) window.focus();
            this.wasFilling = this.fillsDisplay();
        });
    }

    /** Chromium's zoom changes the frame's size and not the display's, so shapes are compared. */
    fillsDisplay() {
        return window !== top &&
            Math.abs(innerWidth / innerHeight - screen.width / screen.height) < 0.005 &&
            innerWidth * Math.max(devicePixelRatio, 1 / devicePixelRatio) >= screen.width - 2;
    }

    report() {
        this.input.add({type: EVENT.FULL_SCREEN, code: document.fullscreenElement ? 1 : 0});
    }

    /** @param {boolean} wanted */
    set(wanted) {
        if (!document.fullscreenEnabled || wanted === Boolean(document.fullscreenElement)) {
            this.report();
            return;
        }
        const change =
            wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen();
        change.catch(() => this.report());
    }
}

/**
 * @param {Program} program
 * @returns {Imports}
 */
function screenImports(program) {
    const canvas = /** @type {HTMLCanvasElement} */ (element('picture'));
    const context = canvas.getContext('2d', {alpha: false});
    return {
        getScreen: at =>
            program.words(at, 3).set([...screenSize(), Math.max(Math.round(devicePixelRatio), 1)]),
        setTitle: title => document.title = program.text(title).replace(/ - Protoplay$/, ''),
        setClipboard: text => navigator.clipboard?.writeText(program.text(text)).catch(() => {}),
        present(pixels, width, height, place) {
            if (canvas.width !== width || canvas.height !== height)
                Object.assign(canvas, {width, height});
            const bytes =
                new Uint8ClampedArray(program.memory.buffer, pixels >>> 0, width * height * 4);
            context?.putImageData(new ImageData(bytes, width, height), 0, 0);
            const [left, top, wide, high] =
                Array.from(program.words(place, 4), value => `${value / devicePixelRatio}px`);
            /* Shrinking by the nearest pixel would drop whole lines. */
            const imageRendering = program.words(place, 4)[2] < width ? 'auto' : 'pixelated';
            Object.assign(canvas.style, {left, top, width: wide, height: high, imageRendering});
        },
    };
}
