import type { ActionEffect } from '../rules/events.ts';
import type { Fired } from '../rules/rule.ts';
import type { Rulebook } from '../rules/rulebook.ts';
import { factsOf, partsOf, pathsOf } from './action-facts.ts';
import type { Action, Judgement, Place } from './action.ts';
import type { Part } from './part.ts';

type FiredRules = readonly Fired<'actions'>[];

const STRONGEST_FIRST: readonly ActionEffect[] = ['write', 'run', 'read'];

/** What is hard to undo changes something, whatever else is known of it. */
function effectOf(fired: FiredRules): ActionEffect {
  if (fired.some(({ event }) => event.type === 'risky')) return 'write';
  for (const { event } of fired) if (event.type === 'effect') return event.params.effect;
  return 'run';
}

const isUnplaced = ({ targets, folder }: Part): boolean =>
  targets.length === 0 ? folder.where !== 'outside' : targets.some(({ where }) => where === 'around' || where === 'unknown');

/** A fired rule carries no priority, but each list is in order: a new rule goes in before the first rule that it is known to outrank. */
function merge(merged: FiredRules, fired: FiredRules): FiredRules {
  const result = [...merged];
  let before = result.length;
  for (const rule of fired.toReversed()) {
    const known = result.findIndex(({ id }) => id === rule.id);
    if (known < 0) result.splice(before, 0, rule);
    else before = known;
  }
  return result;
}

export async function judgeAction(rulebook: Rulebook, action: Action, place: Place): Promise<Judgement> {
  const { parts, simple } = await partsOf(rulebook, action, place);
  const judged: { part: Part; fired: FiredRules; effect: ActionEffect }[] = [];
  for (const part of parts) {
    const fired = await rulebook.evaluate('actions', factsOf(action, part));
    judged.push({ part, fired, effect: part.own ? 'run' : effectOf(fired) });
  }
  const writing = judged.filter(({ effect }) => effect === 'write').map(({ part }) => part);
  return {
    effect: STRONGEST_FIRST.find((effect) => judged.some((each) => each.effect === effect)) ?? 'run',
    paths: [...new Set(writing.flatMap(pathsOf))],
    unplaced: writing.some(isUnplaced),
    fired: judged.map(({ fired }) => fired).reduce(merge, []),
    ownCalls: parts.flatMap(({ own }) => (own ? [{ argv: own, alone: simple }] : [])),
  };
}
