// One run of the WebAssembly program. launcher/platform/web/page.h says what each side calls.

/** @typedef {Record<string, (...numbers: number[]) => unknown>} Imports */

/** The program is in the page, deflated and in base64, so that the page plays from a file too. */
async function compileProgram() {
    const packed = stringToBytes(atob(element('program').textContent ?? ''));
    const unpacker = new (/** @type {any} */ (window).DecompressionStream)('deflate');
    const unpacked = new Response(packed).body?.pipeThrough(unpacker);
    return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

class Program {
    /** @param {(stream: number, line: string) => void} print Hears streams 1 and 2. */
    constructor(print) {
        this.print = print;
        this.memory = new WebAssembly.Memory({initial: 0});
        /** @type {Record<string, (...numbers: number[]) => number>} */
        this.calls = {};
        /** @type {Record<number, number[]>} */
        this.unfinishedLines = {1: [], 2: []};
    }

    /**
     * @param {WebAssembly.Module} module
     * @param {Imports} page Whatever is left out does nothing, and answers 0.
     */
    async start(module, page) {
        const NO_SUCH_CALL = 52;
        const system = this.systemCalls();
        /** @type {Record<string, Imports>} */
        const imports = {};
        for (const {module: from, name} of WebAssembly.Module.imports(module)) {
            imports[from] ??= {};
            imports[from][name] =
                from === 'page' ? page[name] ?? (() => 0) : system[name] ?? (() => NO_SUCH_CALL);
        }
        const exports =
            /** @type {any} */ ((await WebAssembly.instantiate(module, imports)).exports);
        this.memory = exports.memory;
        this.calls = exports;
        this.calls._initialize();
    }

    /**
     * Like `words`, a view that lasts until the program next runs.
     * @type {(at: number, count: number) => Uint8Array}
     */
    bytes = (at, count) => new Uint8Array(this.memory.buffer, at >>> 0, count);

    /** @type {(at: number, count: number) => Int32Array} */
    words = (at, count) => new Int32Array(this.memory.buffer, at >>> 0, count);

    /** @param {number} at */
    text(at) {
        const rest = new Uint8Array(this.memory.buffer, at >>> 0);
        return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
    }

    /**
     * Returns whether there was a text.
     * @param {string | undefined} text
     * @param {number} at
     * @param {number} size
     */
    putText(text, at, size) {
        const room = this.bytes(at, size);
        room[new TextEncoder().encodeInto(text ?? '', room.subarray(0, -1)).written ?? 0] = 0;
        return text !== undefined;
    }

    /**
     * @param {number} stream
     * @param {Uint8Array} bytes
     */
    write(stream, bytes) {
        const line = this.unfinishedLines[stream];
        for (const byte of bytes) {
            if (byte === 10)
                this.print(stream, new TextDecoder().decode(new Uint8Array(line.splice(0))));
            else
                line.push(byte);
        }
    }

    /**
     * The part of WASI that printing, the time and exit need.
     * @returns {Imports}
     */
    systemCalls() {
        const BAD_DESCRIPTOR = 8;
        /** @type {Imports[string]} */
        const noEnvironment = (count, size) => this.words(count, 1)[0] = this.words(size, 1)[0] = 0;
        return {
            fd_write: (stream, vectors, count, written) => {
                if (stream !== 1 && stream !== 2) return BAD_DESCRIPTOR;
                const parts = this.words(vectors, 2 * count);
                let total = 0;
                for (let i = 0; i < parts.length; i += 2) {
                    this.write(stream, this.bytes(parts[i], parts[i + 1]));
                    total += parts[i + 1];
                }
                this.words(written, 1)[0] = total;
                return 0;
            },
            fd_prestat_get: () => BAD_DESCRIPTOR,
            environ_sizes_get: noEnvironment,
            environ_get: () => 0,
            clock_time_get: (_clock, _precision, at) => {
                new DataView(this.memory.buffer)
                    .setBigUint64(at, BigInt(Date.now()) * 1000000n, true);
                return 0;
            },
            proc_exit: status => {
                throw new Error(`it called exit(${status})`);
            },
        };
    }
}
