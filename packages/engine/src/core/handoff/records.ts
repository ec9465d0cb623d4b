import type { Decision, DecisionStatus, Link, Plan } from '../decisions/plan.ts';
import { standings } from '../decisions/status.ts';
import type { Actor } from '../log/record.ts';

export interface DecisionRecord extends Required<Pick<Decision, 'id' | 'title' | 'why' | 'mustHave' | 'alternatives' | 'cites'>> {
  readonly status: DecisionStatus;
  /** Somebody settled it, or it is a must-have. */
  readonly significant: boolean;
  readonly reversibility: string;
  readonly links: readonly Link[];
  readonly history: readonly { readonly day: string; readonly by: Actor; readonly status: DecisionStatus; readonly why: string; readonly cause: string }[];
}

/** Each decision with all that its record says of it. */
export function decisionRecords(plan: Plan): readonly DecisionRecord[] {
  const statuses = standings(plan);
  const links = new Map([...plan.decisions.keys()].map((id) => [id, [] as Link[]]));
  for (const link of plan.links.values()) for (const end of [link.from, link.to]) links.get(end)?.push(link);
  return [...plan.decisions.values()].map(({ id, title, why, stance, history, mustHave = false, alternatives = [], cites = [], reversibility = '' }) => ({
    ...{ id, title, why, mustHave, alternatives, cites, reversibility },
    status: statuses.get(id)?.status ?? 'EXPLORING',
    significant: mustHave || (stance !== 'open' && stance !== 'exploring'),
    links: links.get(id) ?? [],
    history: history.map(({ at, by, status, why, cause = '' }) => ({ day: at.slice(0, 10), by, status, why, cause })),
  }));
}
