// Where scores and settings are kept. A file is a string with one character for each byte.

/**
 * @typedef {object} Files
 * @property {(path: string) => string | undefined} get
 * @property {(path: string, bytes: string) => unknown} set Throws if there is no room.
 * @property {(path: string) => unknown} delete
 * @property {() => Iterable<string>} keys
 */

/**
 * The browser's storage, or memory in a frame that is denied it.
 * @returns {Files}
 */
function keptFiles() {
    const prefix = 'protoplay/';
    try {
        const storage = window.localStorage;
        storage.getItem(prefix);
        return {
            get: path => storage.getItem(prefix + path) ?? undefined,
            set: (path, bytes) => storage.setItem(prefix + path, bytes),
            delete: path => storage.removeItem(prefix + path),
            keys: () => Object.keys(storage)
                            .filter(key => key.startsWith(prefix))
                            .map(key => key.slice(prefix.length)),
        };
    } catch {
        console.warn('This page may not store anything, so scores last until it is closed.');
        return new Map();
    }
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
