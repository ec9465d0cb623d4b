import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** At most `most` bytes from one end of a transcript. Empty if the file cannot be read: an ephemeral session has none. */
export function readEnd(path: string, end: 'head' | 'tail', most: number): Buffer {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const { size } = fstatSync(file);
    const bytes = Buffer.allocUnsafe(Math.min(size, most));
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, end === 'head' ? 0 : size - bytes.length));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
