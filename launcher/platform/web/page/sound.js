// Web Audio. Each frame queues the program's mix a little ahead; a worklet would need a server.

class Speaker {
    /** @type {AudioContext | undefined} */
    context = undefined;
    /** Where the queue ends, in frames of the context's clock. */
    end = 0;
    /** When it was last fed, in milliseconds. */
    fedAt = 0;

    constructor() {
        // A browser allows sound only after the user has done something.
        for (const type of ['keydown', 'pointerdown', 'pointerup'])
            addEventListener(type, () => this.wake(), true);
    }

    /** That of the recordings, and of the desktop. The browser brings it to the device's. */
    get rate() { return 44100; }

    wake() {
        if (!window.AudioContext ||
            /** @type {any} */ (navigator).userActivation?.hasBeenActive === false)
            return;
        this.context ??= new AudioContext({sampleRate: this.rate});
        if (this.context.state !== 'running') this.context.resume();
    }

    /** @param {Program} program */
    feed(program) {
        const AHEAD = 0.06 * this.rate, BLOCK = 768;
        const context = this.context, fedBefore = this.fedAt;
        this.fedAt = performance.now();
        if (context?.state !== 'running') {
            // Unheard sounds must pass, or they would all come at once.
            program.calls.mix(Math.round((this.fedAt - fedBefore) * this.rate / 1000));
            return;
        }
        const now = Math.ceil(context.currentTime * this.rate);
        if (this.end < now) this.end = now + BLOCK;
        for (; this.end < now + AHEAD; this.end += BLOCK) {
            const at = program.calls.mix(BLOCK);
            const stereo = new Int16Array(program.memory.buffer, at, 2 * BLOCK);
            const buffer = context.createBuffer(2, BLOCK, this.rate);
            for (const side of [0, 1]) {
                const samples = buffer.getChannelData(side);
                for (let i = 0; i < BLOCK; i++) samples[i] = stereo[2 * i + side] / 32768;
            }
            const source = new AudioBufferSourceNode(context, {buffer});
            source.connect(context.destination);
            source.start(this.end / this.rate);
        }
    }
}
