import { fingerprint } from '../text/plain.ts';
import { announce, type Turn } from '../turn.ts';

/** JSON has no comment to hold a document's seal, so the seal is a field. */
const sealed = (content: object): string => `${JSON.stringify({ ...content, seal: fingerprint(JSON.stringify(content)) }, null, 2)}\n`;

function isUntouched(text: string): boolean {
  try {
    const { seal, ...content } = JSON.parse(text) as { seal?: unknown };
    return seal === fingerprint(JSON.stringify(content));
  } catch {
    return false;
  }
}

/** Writes `answers.json`, or `answers.new.json` beside one that a person edited. */
export function writeAnswers(turn: Turn, folder: string, content: object): void {
  const [path, beside] = [`${folder}/answers.json`, `${folder}/answers.new.json`];
  const edited = turn.world.files.exists(path) && !isUntouched(turn.world.files.read(path) ?? '');
  if (edited) announce(turn, 'state.kept-edits', { path, beside });
  turn.effects.push({ kind: 'write', path: edited ? beside : path, content: sealed(content) });
}
