import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Subject } from './measure.ts';
import { benchProject, expecting, stateAfter } from './project.ts';

export interface Case {
  readonly name: string;
  /** The most CPU time that it may take, as a multiple of the baseline's. */
  readonly target?: number;
  readonly runs?: number;
  readonly subject: () => Subject;
}

const SILENT = expecting(/^$/);

const SHORT_PROMPT = 'rename getUser to findUser in src/users.ts';
const TYPICAL_PROMPT = `The export button on the invoices page stays disabled after a failed download, so people have to reload. I think the catch block in
src/invoices/export.ts never resets \`isLoading\`. Can you check that, fix it, and add a test for the failure case? Please keep the current toast message,
and don't touch the retry logic, since we're replacing it next week.`;

export function hookCases(scratch: string): readonly Case[] {
  const project = benchProject(scratch);
  const withEnv = (subject: Subject, env: Subject['env']): Subject => ({ ...subject, env: { ...subject.env, ...env } });
  const { hook } = project;
  const emptyCache = (): void => rmSync(join(project.root, '.askfirst/cache'), { recursive: true, force: true });
  const firstRun = (subject: Subject): Subject => ({ ...subject, prepare: () => [subject.prepare?.(), emptyCache()] });
  const prompt = (text: string): Subject => hook('UserPromptSubmit', { prompt: text });
  const tool = (name: string, input: object): Subject => hook('PreToolUse', { tool_name: name, tool_input: input });
  const quiet = (subject: Subject): Subject => ({ ...subject, prepare: stateAfter(project, [prompt('hello')]), check: SILENT });
  const asked = [
    prompt('build me an app for tracking our podcast metrics'),
    hook('Stop', { last_assistant_message: 'Question 1 of 7 (users)\nWho is it for?\n1. Us [default: 1]\n2. Sponsors\n3. Other' }),
  ];
  return [
    { name: 'A prompt that passes', target: 1.4, subject: () => quiet(prompt(SHORT_PROMPT)) },
    { name: 'A prompt of 60 words that passes', target: 1.4, subject: () => quiet(prompt(TYPICAL_PROMPT)) },
    { name: 'A file tool, no interview', target: 1.25, subject: () => quiet(tool('Write', { file_path: `${project.root}/src/a.ts`, content: 'x' })) },
    { name: 'An ordinary shell command', target: 1.4, subject: () => quiet(tool('Bash', { command: 'git status --short && npm test 2>&1 | tail -20' })) },
    { name: 'An interview turn', target: 1.8, subject: () => ({ ...prompt('2'), prepare: stateAfter(project, asked), check: expecting(/Sponsors.*Question 2 of/) }) },
    { name: 'A prompt that passes, filling the code cache', runs: 15, subject: () => firstRun(quiet(prompt(SHORT_PROMPT))) },
    { name: 'A prompt that passes, with the code cache off', runs: 15, subject: () => withEnv(quiet(prompt(SHORT_PROMPT)), { ASKFIRST_CODE_CACHE: '0' }) },
  ];
}
