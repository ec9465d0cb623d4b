import { closeSync, openSync, readvSync } from 'node:fs';
import { Script } from 'node:vm';

/** An entry is the source's length in bytes, the bytecode's length, the source, and the bytecode twice. */
const HEADER_BYTES = 8;

/** One buffer serves every entry, since fresh memory costs more than the reading does. Only the part that is read into takes memory. */
let shared: Buffer | undefined;
const MOST_BYTES = 2 ** 22;

/** V8 checks only the length of the source and nothing of the bytecode. Comparing with a copy of each is far cheaper than a hash. */
export function cachedScript(entry: string, source: string, filename: string): Script | undefined {
  try {
    const file = openSync(entry, 'r');
    const bytes = (shared ??= Buffer.allocUnsafeSlow(MOST_BYTES));
    // `readSync` has many more checks of its arguments for Node to compile.
    const length = readvSync(file, [bytes]);
    closeSync(file);
    const { 0: sourceSize = 0, 1: size = 0 } = new Uint32Array(bytes.buffer, 0, 2);
    const start = HEADER_BYTES + sourceSize;
    if (length !== start + 2 * size || bytes.toString('utf8', HEADER_BYTES, start) !== source) return undefined;
    const cachedData = new Uint8Array(bytes.buffer, start, size);
    if (Buffer.compare(cachedData, new Uint8Array(bytes.buffer, start + size, size)) !== 0) return undefined;
    const script = new Script(source, { filename, cachedData });
    return script.cachedDataRejected === false ? script : undefined;
  } catch {
    return undefined;
  }
}
