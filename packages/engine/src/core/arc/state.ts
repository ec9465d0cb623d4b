import { foldPlan, type Plan, type PlanEvent } from '../decisions/plan.ts';
import { requireConsistent, revise, type PlanChange } from '../decisions/revise.ts';
import { foldGates, type Gate } from '../gates/gate.ts';
import type { Interview } from '../interview/interview.ts';
import { allRecords, recordBeside, recordsOn } from '../interview/logbook.ts';
import type { Turn } from '../turn.ts';
import { conflictGates } from './sharing.ts';

// Each of these folds the log, with what this turn has added, so call it once and keep the result.

export const planOf = (turn: Turn, interview: Interview, branch = interview.branch): Plan => foldPlan(recordsOn(turn, interview.name, branch));

export function gatesOf(turn: Turn, interview: Interview): ReadonlyMap<string, Gate> {
  const records = allRecords(turn, interview.name);
  const recorded = foldGates(records);
  return new Map([...recorded, ...conflictGates(records, [...recorded.values()]).map((gate) => [gate.id, gate] as const)]);
}

/** Records changes to a branch's decisions with their cascades, or refuses them all if they would break a consistency rule. */
export function changePlan(turn: Turn, interview: Interview, changes: readonly PlanChange[], branch = interview.branch): readonly PlanEvent[] {
  const { events } = requireConsistent(revise(planOf(turn, interview, branch), changes));
  for (const event of events) recordBeside(turn, interview, event, branch);
  return events;
}
