import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

// Codex 0.177.3 tells hooks neither of plan mode nor of a headless run; only its transcript does. The markers hold
// bare quotes, which JSON escapes inside a string, so nothing that a person or a model wrote can match them.
const HEADLESS = '"source":"exec"';
const HEADLESS_ORIGIN = '"originator":"codex_exec"';
const MODE = '"collaboration_mode_kind":"';

/** The session's metadata opens the file. */
const HEAD_BYTES = 8 * 1024;
/** A turn's mode is written as it starts. About 55 KB of instructions follow it before the first prompt's hook runs. */
const TAIL_BYTES = 256 * 1024;

/** Empty if the file cannot be read: an ephemeral session has none. */
function readEnd(path: string, end: 'head' | 'tail'): Buffer {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const { size } = fstatSync(file);
    const bytes = Buffer.allocUnsafe(Math.min(size, end === 'head' ? HEAD_BYTES : TAIL_BYTES));
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, end === 'head' ? 0 : size - bytes.length));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function startedHeadless(transcript: string): boolean {
  const [metadata = ''] = readEnd(transcript, 'head').toString('latin1').split('\n', 1);
  return metadata.includes(HEADLESS) || metadata.includes(HEADLESS_ORIGIN);
}

export function inPlanMode(transcript: string): boolean {
  const tail = readEnd(transcript, 'tail').toString('latin1');
  const at = tail.lastIndexOf(MODE);
  return at >= 0 && tail.startsWith('plan"', at + MODE.length);
}
