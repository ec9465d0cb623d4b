import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, message, type Message } from '../core/message.ts';
import { fingerprint } from '../core/text/plain.ts';
import type { Effect } from '../core/world.ts';
import { insideProject } from './project-files.ts';

export type Render = (messages: readonly Message[]) => string;

const seal = (body: string): string => `${body}\n\n<!-- askfirst ${fingerprint(body)} -->\n`;

function isUntouched(file: string): boolean {
  if (!existsSync(file)) return true;
  const text = readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
  return text === seal(text.slice(0, text.lastIndexOf('\n\n<!-- askfirst ')));
}

function locate(root: string, path: string): string {
  const file = insideProject(root, path);
  if (file === undefined) throw new InputError(message('state.outside', { path }));
  return existsSync(file) ? realpathSync(file) : file;
}

function replace(file: string, content: string): void {
  const draft = `${file}.${process.pid}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(draft, content);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Carries out a transition's effects, and returns what the user should know of them. */
export function applyEffects(root: string, effects: readonly Effect[], render: Render): readonly Message[] {
  const notices: Message[] = [];
  for (const effect of effects) {
    const edited = effect.kind === 'document' && !isUntouched(locate(root, effect.path));
    const path = edited ? effect.path.replace(/(\.\w+)?$/, '.new$1') : effect.path;
    replace(locate(root, path), effect.kind === 'document' ? seal(render([effect.content])) : effect.content);
    if (edited) notices.push(message('state.kept-edits', { path: effect.path, beside: path }));
  }
  return notices;
}
