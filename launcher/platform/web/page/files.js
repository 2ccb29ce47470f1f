// Where scores and settings are kept. A file is a string with one character for each byte.

/**
 * @typedef {object} Files
 * @property {(path: string) => string | undefined} get
 * @property {(path: string, bytes: string) => unknown} set Throws if there is no room.
 * @property {(path: string) => unknown} delete
 * @property {() => Iterable<string>} keys
 */

/**
 * The files whose keys in the browser's storage begin with `prefix`.
 * @param {Storage} storage
 * @param {string} prefix
 * @returns {Files}
 */
function storedFiles(storage, prefix) {
    return {
        get: path => storage.getItem(prefix + path) ?? undefined,
        set: (path, bytes) => storage.setItem(prefix + path, bytes),
        delete: path => storage.removeItem(prefix + path),
        keys: () => Object.keys(storage)
                        .filter(key => key.startsWith(prefix))
                        .map(key => key.slice(prefix.length)),
    };
}

/**
 * Pages made with 0.1 all kept their files under one prefix. This page copies its share once, and
 * leaves the originals for other such pages on the site.
 * @param {Files} shared
 * @param {Files} own
 * @param {string} id The game's, or '' for the menu's page, which takes every game's.
 */
function carryOver(shared, own, id) {
    const DONE = 'carried-over', saves = id ? `saves/${id}/` : 'saves/';
    if (own.get(DONE) !== undefined) return;
    for (const path of shared.keys()) {
        const isOurs = path.startsWith('settings/') || path.startsWith(saves);
        if (isOurs && own.get(path) === undefined) own.set(path, shared.get(path) ?? '');
    }
    own.set(DONE, '');
}

/**
 * This page's part of the browser's storage, or memory in a frame that is denied it.
 * @returns {Files}
 */
function keptFiles() {
    const id = pageData('id');
    /** @type {Files} */
    const memory = new Map();
    try {
        const shared = storedFiles(localStorage, 'protoplay/');
        const own = storedFiles(localStorage, `protoplay:${id}:${pageData('storage')}/`);
        try {
            carryOver(shared, own, id);
            return own;
        } catch {
            /* The site's storage is full. Nothing may be stored that would hide the rest later. */
            for (const path of own.keys()) memory.set(path, own.get(path) ?? '');
            carryOver(shared, memory, id);
        }
    } catch {
        /* Even to look at localStorage throws in such a frame. */
    }
    console.warn('This page cannot store anything, so scores last until it is closed.');
    return memory;
}

/** @param {Uint8Array} bytes */
function bytesToString(bytes) { return Array.from(bytes, b => String.fromCharCode(b)).join(''); }

/** @param {string} text */
function stringToBytes(text) {
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
}

/**
 * @param {Program} program
 * @param {Files} files
 * @returns {Imports}
 */
function fileImports(program, files) {
    return {
        fileLength: path => files.get(program.text(path))?.length ?? -1,
        readFile(path, at, length) {
            const bytes = stringToBytes(files.get(program.text(path)) ?? '');
            program.bytes(at, length).set(bytes.subarray(0, length));
        },
        writeFile(path, at, length) {
            try {
                files.set(program.text(path), bytesToString(program.bytes(at, length)));
                return true;
            } catch {
                return false;
            }
        },
        removeFile: path => files.delete(program.text(path)),
        fileName: (index, at, size) => program.putText([...files.keys()][index], at, size),
    };
}
