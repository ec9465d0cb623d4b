import { openSync, readvSync } from 'node:fs';

/** The directory's length has this many digits. */
const DIGITS = 8;

/**
 * Texts by key, in a form from which one can be read alone: the directory's length, the directory, then the texts.
 * It is one line, so that a change of line endings moves nothing: no text may hold a line break.
 */
export function keyedFile(texts: Readonly<Record<string, string>>): string {
  let [directory, body, at] = ['', '', 0];
  for (const [key, text] of Object.entries(texts)) {
    const size = Buffer.byteLength(text);
    directory += ` ${encodeURIComponent(key)}:${at}:${size}`;
    body += text;
    at += size;
  }
  return `${String(directory.length + 1).padStart(DIGITS, '0')}${directory} ${body}\n`;
}

/** The record that `keyedFile` wrote. Its keys can be looked up but not listed. The file stays open until the hook ends. */
export function openKeyedFile(path: string): Readonly<Record<string, string>> {
  const file = openSync(path, 'r');
  let bytes = Buffer.allocUnsafeSlow(2 ** 16);
  function read(at: number, size: number): string {
    if (size > bytes.length) bytes = Buffer.allocUnsafeSlow(size);
    if (Number.isNaN(size) || readvSync(file, [new Uint8Array(bytes.buffer, 0, size)], at) < size) throw new Error(`${path} is damaged`);
    return bytes.toString('utf8', 0, size);
  }
  const length = Number(read(0, DIGITS));
  const directory = read(DIGITS, length);
  function find(key: string): string | undefined {
    const found = directory.indexOf(` ${encodeURIComponent(key)}:`);
    if (found < 0) return undefined;
    const { 1: at, 2: size } = directory.slice(found, directory.indexOf(' ', found + 1)).split(':');
    return read(DIGITS + length + Number(at), Number(size));
  }
  return new Proxy(Object.create(null) as Record<string, string | undefined>, { get: (known, key: string) => (known[key] ??= find(key)) }) as Record<string, string>;
}
