import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { InterviewEvent } from '@askfirst/engine/core/interview/interview';
import { parseLog, type LogEvent, type LogRecord } from '@askfirst/engine/core/log/record';

const idOf = (number: number): string => `benchmarks-${number}`;

/** The events as lines that follow a log's last record. */
function linesAfter(file: string, events: (last: LogRecord) => readonly LogEvent[]): string {
  const last = parseLog(readFileSync(file, 'utf8'), file).at(-1);
  if (!last) throw new Error(`${file} has no record`);
  return events(last).map((event, n) => `${JSON.stringify({ ...last, id: idOf(n), parents: [n === 0 ? last.id : idOf(n - 1)], ...event })}\n`).join('');
}

/** The user answers the first question and takes it back, over and over. */
function wavering(number: number): InterviewEvent {
  if (number % 2 === 0) return { type: 'user.replied', data: { text: number % 4 === 0 ? '1' : 'back' } };
  if (number % 4 === 3) return { type: 'answer.retracted', data: { ids: [idOf(number - 2)] } };
  return { type: 'answer.recorded', data: { type: 'choice', value: 'Us', topic: 'users', source: 'user', evidence: 'Who is it for?', asked: true } };
}

/** Adds events to the log of the one interview in a state folder, and past interviews beside it. */
export function addHistory(state: string, events: number, interviews: number): void {
  const [log, project] = [join(state, 'interviews', readdirSync(join(state, 'interviews'))[0] ?? ''), join(state, 'project.jsonl')];
  const names = Array.from({ length: interviews }, (_, number) => `past-${number}`);
  const finished = readFileSync(log, 'utf8') + linesAfter(log, () => [{ type: 'interview.confirmed', data: {} }]);
  for (const name of names) writeFileSync(join(state, 'interviews', `${name}.jsonl`), finished);
  const listed = ({ type, data }: LogRecord): readonly LogEvent[] =>
    names.flatMap((name) => ['open', 'confirmed'].map((status) => ({ type, data: { ...data, name, status, session: name } })));
  appendFileSync(project, linesAfter(project, listed));
  appendFileSync(log, linesAfter(log, () => Array.from({ length: events }, (_, number) => wavering(number))));
}
