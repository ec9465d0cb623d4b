import { InputError, message } from '../message.ts';
import { keywordsOf } from '../text/keywords.ts';
import type { Turn } from '../turn.ts';
import type { World } from '../world.ts';

const NAME = /^[\w\u00c0-\ud7a3][\w.\u00c0-\ud7a3-]{0,63}$/;
const NAME_WORDS = 4;
const NAME_LENGTH = 48;

/** A name or id becomes a file name, so it holds nothing that could lead out of its folder. */
export function checkName(name: string): string {
  if (!NAME.test(name) || name.includes('..') || name === '__proto__') throw new InputError(message('command.bad-name', { name }));
  return name;
}

export const specFolder = ({ config }: World, name: string): string => `${config.specsDir ?? 'specs'}/${name}`;

export const isNameTaken = ({ world }: Turn, name: string): boolean => world.log(`interviews/${name}`).length > 0;

/** A name from the request's own words that no interview or spec has yet. */
export function freshName(turn: Turn, request: string, fallback: string): string {
  const slug = keywordsOf(turn.rulebook.phrases, request).slice(0, NAME_WORDS).join('-').slice(0, NAME_LENGTH);
  const base = NAME.test(slug) ? slug : fallback;
  for (let n = 1; ; n++) {
    const name = n === 1 ? base : `${base}-${n}`;
    if (!isNameTaken(turn, name) && !turn.world.files.exists(specFolder(turn.world, name))) return name;
  }
}
