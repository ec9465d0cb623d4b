import { detached } from '../arc/answers.ts';
import type { Change, Conflict, Proposal } from '../gates/gate.ts';
import { answersTo } from '../interview/answers.ts';
import type { Answer, Interview } from '../interview/interview.ts';
import { answerText } from './compare.ts';
import type { Ways } from './merge-plans.ts';
import { MAIN } from './view.ts';

const valueOf = (answer: Answer | undefined): string => JSON.stringify(answer?.value ?? null);

const carried = (answer: Answer): Change => ({ kind: 'answer', answer: detached(answer) });

const retracting = (topic: string, answers: readonly Answer[]): readonly Change[] => (answers.length > 0 ? [{ kind: 'retract', topic, ids: answers.map(({ id }) => id) }] : []);

/** A topic that takes many answers keeps what either side added, and loses what the branch took back. */
function mergeMany({ base, main, branch }: Ways<Interview>, id: string): readonly Change[] {
  const valuesOn = (side: Interview): ReadonlySet<string> => new Set(answersTo(side, id).map(valueOf));
  const [was, ours, theirs] = [valuesOn(base), valuesOn(main), valuesOn(branch)];
  const added = answersTo(branch, id).filter((answer) => !was.has(valueOf(answer)) && !ours.has(valueOf(answer)));
  const dropped = answersTo(main, id).filter((answer) => was.has(valueOf(answer)) && !theirs.has(valueOf(answer)));
  return [...retracting(id, dropped), ...added.map(carried)];
}

export function mergeAnswers(ways: Ways<Interview>, name: string): Pick<Proposal, 'changes' | 'conflicts'> {
  const { base, main, branch } = ways;
  const [changes, conflicts] = [[] as Change[], [] as Conflict[]];
  for (const [id, entry] of new Map([...base.entries, ...branch.entries])) {
    if (entry.topic.many) {
      changes.push(...mergeMany(ways, id));
      continue;
    }
    const [was, ours, theirs] = [base, main, branch].map((side) => answersTo(side, id)[0]);
    if (valueOf(theirs) === valueOf(was) || valueOf(theirs) === valueOf(ours)) continue;
    const taken = theirs ? [carried(theirs)] : retracting(id, main.answers.get(id) ?? []);
    const sides = [{ name: MAIN, text: answerText(main, id), changes: [] }, { name, text: answerText(branch, id), changes: taken }];
    if (valueOf(ours) === valueOf(was)) changes.push(...taken);
    else conflicts.push({ id, kind: 'answer', sides });
  }
  return { changes, conflicts };
}
