import { changePlan } from '../arc/state.ts';
import { refuse } from '../commands/target.ts';
import { inconsistencies } from '../decisions/consistency.ts';
import { filingOf, foldPlan, isDecided, type Decision, type Move } from '../decisions/plan.ts';
import type { Interview } from '../interview/interview.ts';
import { allRecords, recordBeside, recordsOn } from '../interview/logbook.ts';
import { checkName } from '../interview/names.ts';
import { headsOf } from '../log/ancestry.ts';
import type { LogRecord } from '../log/record.ts';
import type { Turn } from '../turn.ts';
import { branchesOf } from './branches.ts';
import { visibleOn, type Forked } from './view.ts';

/** How many of a branch's records come before a decision was first settled; undefined if it never was. */
function settlingPoint(records: readonly LogRecord[], { id, history }: Decision): number | undefined {
  const first = history.find(isDecided);
  if (!first) return undefined;
  let point = records.findIndex((record) => record.id === first.record);
  const isCascade = (record: LogRecord | undefined): boolean => record?.type === 'decision.moved' && (record.data as Move).cause === id;
  while (isCascade(records[point - 1])) point--;
  if (inconsistencies(foldPlan(records.slice(0, point))).length === 0) return point;
  // A gate settles several decisions at once, and the plan is not whole halfway through them.
  while (records[point - 1]?.type.startsWith('decision.') && records[point - 1]?.at === first.at) point--;
  return point;
}

/** Begins a branch from the current one, as it is now or as it was just before a decision was first settled. True if it went back. */
export function forkBranch(turn: Turn, interview: Interview, name: string, at?: string): boolean {
  checkName(name);
  if (branchesOf(turn, interview).some((branch) => branch.name.toLowerCase() === name.toLowerCase())) refuse('branch.taken', { name });
  const all = allRecords(turn, interview.name);
  const records = visibleOn(all, interview.branch);
  const decision = at === undefined ? undefined : (foldPlan(records).decisions.get(checkName(at)) ?? refuse('branch.no-decision', { id: at, name: interview.branch }));
  const point = decision && settlingPoint(records, decision);
  const heads = point === undefined ? headsOf(all) : (records[point]?.parents ?? []);
  recordBeside<Forked>(turn, interview, { type: 'branch.forked', data: { name, from: interview.branch, at: heads, ...(decision && { decision: decision.id }) } });
  if (decision && !foldPlan(recordsOn(turn, interview.name, name)).decisions.has(decision.id)) {
    changePlan(turn, interview, [{ kind: 'file', ...filingOf(decision) }], name);
  }
  return point !== undefined;
}
