import { join } from 'node:path';
import { byPriority, RULE_KINDS, type Rule, type RuleKind, type RuleSets } from '@askfirst/engine/core/rules/rule';
import { oneLine } from '@askfirst/engine/core/text/plain';
import { readFolder } from '../install/disk.ts';
import { PACKAGE_ROOT } from '../package-root.ts';

/** A rule as a skill's template sees it. */
export interface RuleLine {
  readonly id: string;
  readonly kind: RuleKind;
  /** Its event's type, such as `interview`, `hint` or `block`. */
  readonly type: string;
  readonly description: string;
  /** The thresholds that it sets. */
  readonly sets: readonly { readonly name: string; readonly value: number }[];
  /** The question budget, if it sets one. */
  readonly budget: number | null;
}

export type RuleLines = { readonly [Kind in RuleKind | 'budgets']: readonly RuleLine[] };

function lineOf(kind: RuleKind, { id, description, event }: Rule): RuleLine {
  const params = event.type === 'set' ? event.params : {};
  const sets = Object.entries(params).map(([name, value]) => ({ name, value }));
  return { id, kind, type: event.type, description: oneLine(description), sets, budget: params.budget ?? null };
}

export const ruleLines = ({ rules }: RuleSets): readonly RuleLine[] =>
  RULE_KINDS.flatMap((kind) => (rules[kind] as readonly Rule[]).toSorted(byPriority).map((rule) => lineOf(kind, rule)));

export function byKind(lines: readonly RuleLine[]): RuleLines {
  const kinds = RULE_KINDS.map((kind) => [kind, lines.filter((line) => line.kind === kind && line.budget === null)]);
  return { ...Object.fromEntries(kinds), budgets: lines.filter(({ budget }) => budget !== null) } as RuleLines;
}

/**
 * The order in which rules claim the room left in a SKILL.md: the budgets, then what the project wrote itself, which
 * a model cannot guess, then the shipped triggers, bypasses and exit conditions in turns.
 */
export function byClaim(lines: readonly RuleLine[]): readonly RuleLine[] {
  const shipped = [...readFolder(join(PACKAGE_ROOT, 'rules')).values()].join('');
  const { budgets, triggers, bypass, exits } = byKind(lines);
  const inTurns = [triggers, bypass, exits].flatMap((list) => list.map((line, turn) => ({ line, turn }))).sort((a, b) => a.turn - b.turn).map(({ line }) => line);
  const own = [...new Set([...inTurns, ...lines])].filter(({ description }) => !shipped.includes(JSON.stringify(description)));
  return [...new Set([...budgets, ...own, ...inTurns])];
}
