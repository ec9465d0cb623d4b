import type { Change, Conflict, Proposal } from '../gates/gate.ts';
import { answersTo } from '../interview/answers.ts';
import type { Answer, Entry, Interview } from '../interview/interview.ts';
import { answerText } from './compare.ts';
import type { Ways } from './merge-plans.ts';
import { MAIN } from './view.ts';

const valueOf = (answer: Answer | undefined): string => JSON.stringify(answer?.value ?? null);

/** The answer as main would record it. A question that was raised on the branch comes with it. */
function carried({ id: _id, reply: _reply, provisional: _provisional, asked: _asked, ...answer }: Answer, { after: _after, ...entry }: Entry, main: Interview): Change {
  return { kind: 'answer', answer, ...(!main.entries.has(answer.topic) && { entry }) };
}

const retracting = (topic: string, answers: readonly Answer[]): readonly Change[] => (answers.length > 0 ? [{ kind: 'retract', topic, ids: answers.map(({ id }) => id) }] : []);

/** A topic that takes many answers keeps what either side added, and loses what the branch took back. */
function mergeMany({ base, main, branch }: Ways<Interview>, entry: Entry): readonly Change[] {
  const { id } = entry.topic;
  const valuesOn = (side: Interview): ReadonlySet<string> => new Set(answersTo(side, id).map(valueOf));
  const [was, ours, theirs] = [valuesOn(base), valuesOn(main), valuesOn(branch)];
  const added = answersTo(branch, id).filter((answer) => !was.has(valueOf(answer)) && !ours.has(valueOf(answer)));
  const dropped = answersTo(main, id).filter((answer) => was.has(valueOf(answer)) && !theirs.has(valueOf(answer)));
  return [...retracting(id, dropped), ...added.map((answer) => carried(answer, entry, main))];
}

export function mergeAnswers(ways: Ways<Interview>, name: string): Pick<Proposal, 'changes' | 'conflicts'> {
  const { base, main, branch } = ways;
  const [changes, conflicts] = [[] as Change[], [] as Conflict[]];
  for (const [id, entry] of new Map([...base.entries, ...branch.entries])) {
    if (entry.topic.many) {
      changes.push(...mergeMany(ways, entry));
      continue;
    }
    const [was, ours, theirs] = [base, main, branch].map((side) => answersTo(side, id)[0]);
    if (valueOf(theirs) === valueOf(was) || valueOf(theirs) === valueOf(ours)) continue;
    const taken = theirs ? [carried(theirs, entry, main)] : retracting(id, main.answers.get(id) ?? []);
    const sides = [{ name: MAIN, text: answerText(main, id), changes: [] }, { name, text: answerText(branch, id), changes: taken }];
    if (valueOf(ours) === valueOf(was)) changes.push(...taken);
    else conflicts.push({ id, kind: 'answer', sides });
  }
  return { changes, conflicts };
}
