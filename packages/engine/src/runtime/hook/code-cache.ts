import { closeSync, openSync, readvSync } from 'node:fs';
import { Script } from 'node:vm';

/** An entry is the code's length in bytes, the bytecode's length, the code as a function, and the bytecode twice. */
const HEADER_BYTES = 8;
const [BEFORE, AFTER] = ['(function(exports,require,module){', '\n})'];

export const asFunction = (code: string): string => BEFORE + code + AFTER;

/** One buffer serves every entry, since fresh memory costs more than the reading does. Only the part that is read into takes memory. */
let shared: Buffer | undefined;
const MOST_BYTES = 2 ** 23;

function readInto({ buffer }: Buffer, at: number, path: string): number {
  const file = openSync(path, 'r');
  // `readSync` has many more checks of its arguments for Node to compile.
  const length = readvSync(file, [new Uint8Array(buffer, at)]);
  closeSync(file);
  return length;
}

/**
 * V8 checks only the length of the source and nothing of the bytecode. Comparing with a copy of each is far cheaper than a hash.
 * They are compared as bytes, since each string of that size brings the first garbage collection nearer.
 */
export function cachedScript(entry: string, file: string, filename: string): Script | undefined {
  try {
    const bytes = (shared ??= Buffer.allocUnsafeSlow(MOST_BYTES));
    const part = (at: number, size: number): Uint8Array => new Uint8Array(bytes.buffer, at, size);
    const length = readInto(bytes, 0, entry);
    const { 0: sourceSize = 0, 1: size = 0 } = new Uint32Array(bytes.buffer, 0, 2);
    const [start, spare] = [HEADER_BYTES + sourceSize, HEADER_BYTES + sourceSize + size];
    const cachedData = part(start, size);
    if (length !== spare + size || Buffer.compare(cachedData, part(spare, size)) !== 0) return undefined;
    const code = part(HEADER_BYTES + BEFORE.length, sourceSize - BEFORE.length - AFTER.length);
    if (Buffer.compare(code, part(spare, readInto(bytes, spare, file))) !== 0) return undefined;
    // Naming the encoding would have Node compile its table of them.
    const script = new Script(bytes.toString(undefined, HEADER_BYTES, start), { filename, cachedData });
    return script.cachedDataRejected === false ? script : undefined;
  } catch {
    return undefined;
  }
}
