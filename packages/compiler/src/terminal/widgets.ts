import type { QuestionStep } from '@askfirst/engine/core/interview/step';
import { multiselect, select, text } from '@clack/prompts';
import { say } from '../render/messages.ts';
import { printable } from './printable.ts';

/** What every prompt is given. */
export interface Streams {
  readonly output: NodeJS.WriteStream;
  readonly signal: AbortSignal;
}

/** A widget gives the reply that the user could have typed, so the engine reads both screens alike. */
export type Reply = Promise<string | undefined>;

/** The value of the row that opens the menu of controls. Options count from 1. */
const MENU = 0;
export const CONTROLS = ['back', 'delegate', 'delegate-rest', 'more', 'skip', 'pause', 'cancel'];

export const unlessLeft = <Value>(value: Value): Exclude<Value, symbol> | undefined => (typeof value === 'symbol' ? undefined : (value as Exclude<Value, symbol>));

export async function typed(streams: Streams, heading: string, placeholder = ''): Reply {
  return unlessLeft(await text({ ...streams, message: printable(heading), placeholder, defaultValue: '' }));
}

async function pickOptions(streams: Streams, { topic }: QuestionStep, heading: string): Promise<readonly number[] | undefined> {
  const preselected = topic.default ?? 1;
  const labels = [...(topic.options ?? []), say('question.escape')];
  const rows = labels.map((label, n) => ({ value: n + 1, label: printable(say('terminal.option', { label, isDefault: n + 1 === preselected })) }));
  const prompt = { ...streams, message: printable(heading), options: [...rows, { value: MENU, label: say('terminal.menu') }] };
  if (topic.multi) return unlessLeft(await multiselect({ ...prompt, initialValues: [preselected], cursorAt: preselected, required: true }));
  const picked = unlessLeft(await select({ ...prompt, initialValue: preselected }));
  return picked === undefined ? undefined : [picked];
}

async function choice(streams: Streams, step: QuestionStep, heading: string): Reply {
  const picks = await pickOptions(streams, step, heading);
  if (picks === undefined) return undefined;
  if (!picks.includes(MENU)) {
    const keptDefault = picks.length === 1 && picks[0] === (step.topic.default ?? 1);
    return keptDefault ? '' : say('terminal.picks', { picks: picks.toSorted((a, b) => a - b) });
  }
  const controls = CONTROLS.map((name) => ({ value: say(`terminal.control-${name}`) }));
  const options = [...controls, { value: '', label: say('terminal.menu-close') }];
  const control = unlessLeft(await select({ ...streams, message: say('terminal.menu-heading'), options }));
  return control === '' ? choice(streams, step, heading) : control;
}

export function headingOf({ topic, number, total, followUp, escaped }: QuestionStep): string {
  const progress = Array.from({ length: total }, (_, n) => ({ reached: n < number }));
  return say('terminal.question', { number, total, followUp, escaped, progress, id: topic.id, question: topic.question, why: topic.why ?? '' });
}

/** Asks for one choice, several, or free text. */
export function askQuestion(streams: Streams, step: QuestionStep): Reply {
  if (step.offer) return typed(streams, say('question.research-offer', { id: step.topic.id, label: step.topic.label }), '');
  const heading = headingOf(step);
  return step.escaped || !step.topic.options?.length ? typed(streams, heading, say('terminal.text-hint')) : choice(streams, step, heading);
}
