import { planOf } from '../arc/state.ts';
import { refuse } from '../commands/target.ts';
import type { Decision, Move, Plan } from '../decisions/plan.ts';
import type { Interview } from '../interview/interview.ts';
import { recordsOn } from '../interview/logbook.ts';
import type { Turn } from '../turn.ts';
import { freeName, openResearch } from './open.ts';
import { isUnderWay, researchOf } from './research.ts';

/** The decision that a person last filed or moved, and that still stands. */
function latestDecision(turn: Turn, interview: Interview, plan: Plan): Decision | undefined {
  const touched = recordsOn(turn, interview.name, interview.branch).filter(({ type }) => type === 'decision.filed' || type === 'decision.moved');
  const decisions = touched.map(({ data }) => data as Move).flatMap(({ id, cause }) => (cause === undefined ? (plan.decisions.get(id) ?? []) : []));
  return decisions.findLast(({ stance }) => stance !== 'rejected');
}

/** Opens the adversarial branch on a decision; with no id, on the latest. */
export function challenge(turn: Turn, interview: Interview, id: string | undefined): void {
  const plan = planOf(turn, interview);
  const decision = id === undefined ? (latestDecision(turn, interview, plan) ?? refuse('research.nothing-to-challenge')) : (plan.decisions.get(id) ?? refuse('research.no-decision', { id }));
  const running = [...researchOf(turn, interview).values()].find((other) => other.challenged && other.decision === decision.id && isUnderWay(other));
  if (running) refuse('research.under-way', { name: running.name });
  const name = freeName(turn, interview, `challenge-${decision.id}`);
  openResearch(turn, interview, { name, question: decision.title, subtype: 'adversarial', criteria: [], decision: decision.id });
}
