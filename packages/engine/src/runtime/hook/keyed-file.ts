import { openSync, readSync } from 'node:fs';

/** The directory's length has this many digits. */
const DIGITS = 8;

/**
 * Texts by key, in a form from which one can be read alone: the directory's length, the directory, then the texts as JSON.
 * It is one line, so that a change of line endings moves nothing.
 */
export function keyedFile(texts: Readonly<Record<string, string>>): string {
  let [directory, body, at] = ['', '', 0];
  for (const [key, text] of Object.entries(texts)) {
    const json = JSON.stringify(text);
    const size = Buffer.byteLength(json);
    directory += ` ${encodeURIComponent(key)}:${at}:${size}`;
    body += json;
    at += size;
  }
  return `${String(directory.length + 1).padStart(DIGITS, '0')}${directory} ${body}\n`;
}

/** The record that `keyedFile` wrote. Its keys can be looked up but not listed. The file stays open until the hook ends. */
export function openKeyedFile(path: string): Readonly<Record<string, string>> {
  const file = openSync(path, 'r');
  function read(at: number, size: number): string {
    const bytes = Buffer.allocUnsafe(size);
    return bytes.toString('utf8', 0, readSync(file, bytes, 0, size, at));
  }
  const length = Number(read(0, DIGITS));
  const directory = read(DIGITS, length);
  function find(key: string): string | undefined {
    const found = directory.indexOf(` ${encodeURIComponent(key)}:`);
    if (found < 0) return undefined;
    const { 1: at, 2: size } = directory.slice(found, directory.indexOf(' ', found + 1)).split(':');
    return JSON.parse(read(DIGITS + length + Number(at), Number(size))) as string;
  }
  return new Proxy(Object.create(null) as Record<string, string | undefined>, { get: (known, key: string) => (known[key] ??= find(key)) }) as Record<string, string>;
}
