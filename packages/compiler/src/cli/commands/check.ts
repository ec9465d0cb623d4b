import { resolve } from 'node:path';
import type { Place } from '@askfirst/engine/core/actions/action';
import { InputError, message } from '@askfirst/engine/core/message';
import { decodeText, readText } from '@askfirst/engine/runtime/decode-text';
import { findProject } from '@askfirst/engine/runtime/project-root';
import type { LoadedRules } from '../../load/rules.ts';
import type { Invocation, Report } from '../report.ts';

export interface Options {
  readonly command?: string;
  /** A file of JSON Lines, or `-` for standard input. */
  readonly batch?: string;
  /** The prompt is not the first of its conversation. */
  readonly later?: boolean;
  readonly plan?: boolean;
  readonly preset?: string;
}

async function checkBatch(rules: LoadedRules, file: string, place: Place): Promise<Report> {
  const [{ checkRows, parseRows }, { buffer }] = await Promise.all([import('../../check/batch.ts'), import('node:stream/consumers')]);
  const text = file === '-' ? decodeText(await buffer(process.stdin)) : readText(resolve(place.cwd, file), file);
  if (text === undefined) throw new InputError(message('file.missing', { file }));
  const results = await checkRows(rules, parseRows(text, file === '-' ? 'stdin' : file), place);
  return { json: results, text: results.map((result) => `${JSON.stringify(result)}\n`).join('') };
}

/** Says what the rules decide about a prompt or a command, and why. Changes nothing. */
export async function run({ args, options, cwd }: Invocation<Options>): Promise<Report> {
  const { command, batch, later = false, plan = false, preset } = options;
  if ([args[0], command, batch].filter((given) => given !== undefined).length !== 1) throw new InputError(message('check.usage'));
  const [{ loadRules, loadRulebook }, { explainCommand, explainPrompt }] = await Promise.all([import('../../load/rules.ts'), import('../../check/explain.ts')]);
  const project = findProject(cwd);
  const place = { root: project ?? cwd, cwd };
  if (batch !== undefined) return checkBatch(loadRules({ project, preset }), batch, place);
  const rulebook = loadRulebook({ project, preset });
  if (command !== undefined) {
    const json = await explainCommand(rulebook, command, place);
    return { json, text: [message('check.command', { ...json })] };
  }
  const { facts, problems } = await (await import('../../check/work.ts')).workIn(place.root, rulebook);
  const json = { ...(await explainPrompt(rulebook, { prompt: args.join(' '), first: !later, plan, facts })), problems };
  return { json, text: [message('check.prompt', { ...json, work: facts['work.items'] }), ...(problems.length > 0 ? [message('gate.unread', { problems })] : [])] };
}
