// The canvas, and the clock that follows its frames.

/** @param {string} id */
function element(id) { return /** @type {HTMLElement} */ (document.getElementById(id)); }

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

/** In the display's own pixels, so that the program can scale by whole numbers. */
function screenSize() {
    const box = element('screen').getBoundingClientRect();
    return [box.width, box.height].map(side => Math.max(Math.round(side * devicePixelRatio), 1));
}

/** @param {boolean} wanted */
function setFullScreen(wanted) {
    if (wanted !== Boolean(document.fullscreenElement)) {
        const change =
            wanted ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
        change?.catch(() => console.warn('The browser did not allow the change of screen.'));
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
        setFullScreen: wanted => setFullScreen(wanted !== 0),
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
            Object.assign(canvas.style, {left, top, width: wide, height: high});
        },
    };
}
