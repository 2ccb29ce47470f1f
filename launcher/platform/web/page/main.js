// Plays the program, a step for each of the display's frames.

const compiled = compileProgram();
const input = new Input(), controllers = new Controllers(), speaker = new Speaker();
const files = keptFiles();
const touchButtons = new TouchButtons(input), fullScreen = new FullScreen(input);

/** Lets the program have its next turn now. */
let hurry = () => {};
/** @type {Set<string>} What the game that is playing uses. */
let inputs = new Set();

/** @param {string} text */
function showNotice(text) {
    input.listening = false;
    element('notice-text').textContent = text;
    element('notice').hidden = false;
    element('again').focus();
}

/**
 * Gives the frame's time, or `now` if it was cut short.
 * @param {number} now
 * @returns {Promise<number>}
 */
function nextFrame(now) {
    return new Promise(resolve => {
        requestAnimationFrame(resolve);
        hurry = () => resolve(now);
    });
}

/** A hidden page gets no more frames and may be closed unwarned, so it pauses and saves at once. */
function hide() {
    input.loseFocus();
    hurry();
}

/**
 * Returns the game that is playing now.
 * @param {Program} program
 * @param {number | undefined} before
 */
function followGame(program, before) {
    const game = program.calls.game(), showsDialog = program.calls.showsDialog() !== 0;
    if (game !== before) inputs = inputsOf(program, game);
    /* A dialog's hints name Select. */
    touchButtons.offer(showsDialog ? new Set([...inputs, 'SELECT']) : inputs);
    input.isPlaying = game >= 0 && !showsDialog;
    input.usesWheel = inputs.has('WHEEL') && !showsDialog;
    return game;
}

/**
 * Returns the exit status.
 * @param {Program} program
 */
async function playToTheEnd(program) {
    const clock = new FrameClock();
    await program.start(await compiled, {
        ...fileImports(program, files),
        ...screenImports(program),
        ...input.imports(program),
        setFullScreen: wanted => fullScreen.set(wanted !== 0),
        now: () => clock.microseconds,
        random: () => crypto.getRandomValues(new Int32Array(1))[0],
        openSound: () => speaker.rate,
    });
    input.queue = [];
    input.listening = true;
    program.calls.open();
    fullScreen.report();
    let game = followGame(program, undefined);
    clock.lastFrame = await nextFrame(performance.now());
    for (;; clock.advance(await nextFrame(clock.lastFrame))) {
        controllers.poll(input);
        if (input.queue.some(event => event.type === EVENT.PRESS)) speaker.wake();
        const status = program.calls.step();
        if (status >= 0) return status;
        game = followGame(program, game);
        speaker.feed(program);
    }
}

async function play() {
    let lastLine = '';
    const program = new Program((_stream, line) => console.log(lastLine = line));
    element('notice').hidden = true;
    try {
        const status = await playToTheEnd(program);
        showNotice(status === 0 ? 'Thanks for playing.' : `The game has stopped.\n${lastLine}`);
    } catch (problem) {
        console.error(problem);
        showNotice(`The game has stopped.\n${problem}\n${lastLine}`);
    }
}

/**
 * Runs a command line in a program of its own, for checking a replay from the browser's console.
 * @param {string[]} words As after `protoplay`.
 * @param {Record<string, string>} texts The files that it can read, by name.
 */
async function protoplay(words, texts = {}) {
    const printed = ['', '', ''];
    const program = new Program((stream, line) => printed[stream] += `${line}\n`);
    const encode = (/** @type {string} */ text) => bytesToString(new TextEncoder().encode(text));
    const given = new Map(Object.entries(texts).map(([name, text]) => [name, encode(text)]));
    await program.start(await compiled, {
        ...fileImports(program, given),
        now: () => performance.now() * 1000,
        argument: (index, at, size) => program.putText(['protoplay', ...words][index], at, size),
    });
    const status = program.calls.command();
    return {status, out: printed[1], err: printed[2]};
}

addEventListener('pagehide', hide);
document.addEventListener('visibilitychange', () => {
    if (document.hidden)
        hide();
    else if (document.hasFocus())
        input.gainFocus();
});
element('again').addEventListener('click', play);
window.focus();
play();
