import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { keyedFile, openKeyedFile } from './keyed-file.ts';

const TEXTS = { 删: ';删 除\tremove', a: 'first', ab: 'x'.repeat(100_000), уд: ';удали', __: 'last' };

function opened(text: string) {
  const folder = mkdtempSync(join(tmpdir(), 'askfirst-keyed-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'texts.txt'), text);
  return openKeyedFile(join(folder, 'texts.txt'));
}

it.each(['\n', '\r\n'])('gives back each text by its key, in any script, with lines that end in %j', (ending) => {
  const texts = opened(keyedFile(TEXTS).replaceAll('\n', ending));
  for (const [key, text] of Object.entries(TEXTS)) expect(texts[key]).toBe(text);
  expect(texts['b']).toBeUndefined();
});

it('refuses a file that is cut short or is of another kind', () => {
  expect(() => opened(keyedFile(TEXTS).slice(0, -3))['__']).toThrow('texts.txt is damaged');
  expect(() => opened(`<<<<<<< ours\n${keyedFile(TEXTS)}`)).toThrow('texts.txt is damaged');
});
