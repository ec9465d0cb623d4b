import { closeSync, lstatSync, mkdirSync, openSync, readSync } from 'node:fs';
import { Script } from 'node:vm';

/** An entry is the source's length in bytes, the bytecode's length, the source, and the bytecode twice. */
const HEADER_BYTES = 8;

/**
 * The user's own folder for bytecode, or undefined if there can be none. Whoever can write there can run code as the user.
 * Windows has no user ids to check, and `node:os` costs more to load than these variables do to read.
 */
export function cacheFolder(env: NodeJS.ProcessEnv, uid: number | undefined): string | undefined {
  const temp = env['TMPDIR'] || '/tmp';
  if (uid === undefined || env['ASKFIRST_CODE_CACHE'] === '0' || temp[0] !== '/') return undefined;
  const folder = `${temp}/askfirst-code-${uid}`;
  try {
    const found = lstatSync(folder, { throwIfNoEntry: false });
    if (found) return found.isDirectory() && found.uid === uid && (found.mode & 0o777) === 0o700 ? folder : undefined;
    mkdirSync(folder, 0o700);
    return folder;
  } catch {
    return undefined;
  }
}

/** V8 checks only the length of the source and nothing of the bytecode. Comparing with a copy of each is far cheaper than a hash. */
export function cachedScript(entry: string, source: string, filename: string): Script | undefined {
  try {
    const file = openSync(entry, 'r');
    const header = new Uint32Array(2);
    readSync(file, header, 0, HEADER_BYTES, 0);
    const { 0: start = 0, 1: size = 0 } = header;
    const body = Buffer.allocUnsafeSlow(start + 2 * size);
    const length = readSync(file, body, 0, body.length, HEADER_BYTES);
    closeSync(file);
    if (length !== body.length || body.toString('utf8', 0, start) !== source) return undefined;
    const cachedData = body.subarray(start, start + size);
    if (!cachedData.equals(body.subarray(start + size))) return undefined;
    const script = new Script(source, { filename, cachedData });
    return script.cachedDataRejected === false ? script : undefined;
  } catch {
    return undefined;
  }
}
