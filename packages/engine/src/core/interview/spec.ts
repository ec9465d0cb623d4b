import { message } from '../message.ts';
import { announce, type Turn } from '../turn.ts';
import { answersMap, summaryRows } from './answers.ts';
import type { Interview } from './interview.ts';
import { folderOf } from './names.ts';

export const ANSWERS_VERSION = 1;

/** Writes `spec.md` and `answers.json` into the interview's spec folder. */
export function writeSpec(turn: Turn, interview: Interview): readonly string[] {
  const { name, request, status } = interview;
  const folder = folderOf(turn.world, interview);
  const rows = summaryRows(interview);
  const sources = rows.map(({ topic, source, evidence }) => ({ topic, source, evidence }));
  const answers = { version: ANSWERS_VERSION, name, request, status, answers: answersMap(interview), sources };
  const [spec, json] = [`${folder}/spec.md`, `${folder}/answers.json`];
  turn.effects.push(
    { kind: 'document', path: spec, content: message('spec.document', { name, request, status, rows }) },
    { kind: 'write', path: json, content: `${JSON.stringify(answers, null, 2)}\n` },
  );
  announce(turn, 'status.spec-written', { folder });
  return [spec, json];
}
