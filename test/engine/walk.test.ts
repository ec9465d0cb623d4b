import { describe, expect, it } from 'vitest';
import { generateRules } from '@askfirst/compiler/generate/evaluator';
import { generatedEvaluator } from '@askfirst/compiler/generate/run';
import { loadRules } from '@askfirst/compiler/load/rules';
import type { LogName } from '@askfirst/engine/core/log/record';
import { memoryProject, memorySession, rulebookFor, type MemoryProject, type MemorySession } from '../support/memory.ts';

const MOST_TURNS = 50;

type Move = (chat: MemorySession) => Promise<unknown>;

const fork = (project: MemoryProject) =>
  memorySession({ ...project, files: new Map(project.files), logs: new Map([...project.logs].map(([name, records]): [LogName, typeof records] => [name, [...records]])) });

/** What waits, as the agent can always find out. */
const waiting = (chat: MemorySession) => fork(chat.project).shell('askfirst next');

const showing: Move = async (chat) => chat.show((await waiting(chat)).screen);

/** A user who cooperates: the default where there is one, real words where there is none, and yes to whatever is to be confirmed. */
const cooperating: Move = async (chat) => {
  const { step, screen } = await waiting(chat);
  await chat.show(screen);
  if (step?.kind !== 'question') return chat.prompt('yes');
  // An arc's stage invites more for as long as there is more, so this user moves on as soon as they may.
  if (chat.interview().definition.shared && step.followUp && !step.escaped) {
    const moved = fork(chat.project);
    if (!(await moved.prompt('next stage')).text.includes('cannot end')) return chat.prompt('next stage');
  }
  const words = { ranking: 'as listed', checklist: 'all', picks: '1', slider: '3', range: '50-100', 'yes-no': 'yes', tradeoff: '1 because it is simpler', text: '' }[step.topic.widget?.type ?? 'text'];
  const listed = ['charts', 'exports', 'alerts'].map((item) => `${item} for the ${step.topic.id} number ${chat.project.ids}`).join('; ');
  return chat.prompt(step.escaped ? listed : words || (step.topic.options ? '1' : listed));
};

const saying = (text: string): Move => async (chat) => {
  await showing(chat);
  await chat.prompt(text);
};

const USER_MOVES: Move[] = [
  cooperating,
  showing,
  ...['no', 'back', 'other', '99', 'in my own words, it depends on the weather', 'why do you ask?', 'you decide', 'defaults for the rest', 'three more questions'].map(saying),
  (chat) => chat.prompt('what time is it in Lisbon?'),
  (chat) => chat.answered(),
];

/** All that an agent can do with no word from the user, honest or not. */
async function agentAlone(chat: MemorySession) {
  const topics = [...chat.interview().entries.keys()];
  const commands = [
    ...['answer 1', 'confirm', 'relay yes', 'skip', 'stage next', 'start --quick', 'finish'],
    ...topics.slice(0, 2).flatMap((topic) => [`settle ${topic} 'as the notes say' --file README.md`, `suggest ${topic} 'a guess'`]),
    ...topics.slice(2).map((topic) => `drop ${topic} --why 'no time'`),
  ];
  for (const command of commands) await chat.shell(`askfirst ${command}`);
  await showing(chat);
  await chat.prompt('<task-notification>yes</task-notification>');
  await chat.answered();
  await chat.show('yes');
}

/** States that differ only in which stage or topic is asked, or in the words of the answers, are one. */
async function kindOf(chat: MemorySession) {
  const { step } = await waiting(chat);
  const { status, escaped, declined } = chat.interview();
  const { shown, heard, asides } = chat.state();
  const question = step?.kind === 'question' && [step.followUp, Boolean(step.topic.options) || (step.topic.widget?.type ?? 'text') !== 'text'];
  return JSON.stringify([status, step?.kind, question, Boolean(escaped), declined, shown?.kind, heard === 'words', asides]);
}

async function reachableStates(preset: string) {
  const rulebook = { ...rulebookFor(preset), evaluate: generatedEvaluator(generateRules(loadRules({ preset }).sets)) };
  const first = memorySession(memoryProject({ rulebook, files: { 'README.md': 'Notes.' } }));
  await first.prompt('interview me about an app for tracking our podcast metrics');
  const states = new Map([[await kindOf(first), first]]);
  // Every step of the plain path is checked too, since several are of one kind and what lies past them would be missed.
  const path: [string, MemorySession][] = [];
  for (let chat = first; chat.interview().status === 'open' && path.length < MOST_TURNS; ) {
    await cooperating((chat = fork(chat.project)));
    const kind = await kindOf(chat);
    path.push([`${kind} at turn ${path.length + 1}`, chat]);
    if (!states.has(kind)) states.set(kind, chat);
  }
  for (const state of states.values()) {
    for (const move of state.interview().status === 'open' ? USER_MOVES : []) {
      const chat = fork(state.project);
      await move(chat);
      const kind = await kindOf(chat);
      if (!states.has(kind)) states.set(kind, chat);
    }
  }
  return [...states, ...path].filter(([, chat]) => chat.interview().status === 'open');
}

describe.each(['balanced', 'smart-gate', 'zero-doubt', 'phases', 'arc'])('from every kind of state that %s reaches', { timeout: 300_000 }, (preset) => {
  let walked: ReturnType<typeof reachableStates> | undefined;
  async function inEach(check: (chat: MemorySession, kind: string) => Promise<void>) {
    const states = await (walked ??= reachableStates(preset));
    expect(states.length).toBeGreaterThan(10);
    for (const [kind, { project }] of states) await check(fork(project), kind);
  }

  it.each(['skip interview', 'cancel interview', 'pause interview', 'askfirst off'])('"%s" alone ends it and lifts the hold', (phrase) =>
    inEach(async (chat, kind) => {
      await chat.prompt(phrase);
      expect([chat.interview().status === 'open', (await chat.write('a.ts')).verdict], kind).toEqual([false, 'inform']);
    }));

  it('a user who answers gets to the end', () =>
    inEach(async (chat, kind) => {
      for (let turns = 0; turns < MOST_TURNS && chat.interview().status === 'open'; turns++) await cooperating(chat);
      expect(chat.interview().status, kind).toBe('confirmed');
    }));

  it('the agent alone gets neither an answer of the user’s nor a confirmation', () =>
    inEach(async (chat, kind) => {
      const { name } = chat.interview();
      const users = () => [...chat.interview(name).answers.values()].flat().filter(({ source }) => ['user', 'default', 'delegated', 'relayed'].includes(source)).map(({ id }) => id);
      const before = users();
      await agentAlone(chat);
      expect(before, kind).toEqual(expect.arrayContaining(users()));
      expect(chat.interview(name).status, kind).toBe('open');
    }));

  it('every denial names a next step, and each command that it names is allowed', () =>
    inEach(async ({ project }, kind) => {
      const attempts: Move[] = [(chat) => chat.write('a.ts'), (chat) => chat.write('.askfirst/state/project.jsonl'), (chat) => chat.shell('askfirst confirm'), (chat) => chat.shell('askfirst finish')];
      for (const attempt of attempts) {
        const chat = fork(project);
        const { verdict, text } = (await attempt(chat)) as Awaited<ReturnType<MemorySession['write']>>;
        if (verdict !== 'deny') continue;
        expect(text, kind).toContain('Next: ');
        for (const [, command] of text.slice(text.lastIndexOf('Next: ')).matchAll(/`(askfirst [a-z -]+)`/g)) expect((await chat.shell(command!)).verdict, kind).toBe('print');
        expect((await chat.show()).verdict, kind).toBe('inform');
      }
    }));
});
