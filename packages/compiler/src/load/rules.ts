import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { InterviewDefinition, Preset, Topic } from '@askfirst/engine/core/rules/catalogue';
import { RULE_KINDS, type Condition, type Rule, type RuleSets } from '@askfirst/engine/core/rules/rule';
import type { Rulebook, RulebookData } from '@askfirst/engine/core/rules/rulebook';
import { indexPhrases, type Vocabulary } from '@askfirst/engine/core/text/phrases';
import { interpretedEvaluator } from '@askfirst/engine/evaluators/interpreted';
import { PACKAGE_ROOT } from '../package-root.ts';

export interface LoadOptions {
  /** The project whose `.askfirst/` overrides the shipped rules. */
  readonly project?: string;
  /** Takes the place of the project's preset. */
  readonly preset?: string;
}

/** The rules that are active under one preset. */
export interface LoadedRules {
  readonly sets: RuleSets;
  readonly data: RulebookData;
  readonly vocabularies: readonly Vocabulary[];
}

function readKind<File>(kind: string): File[] {
  const folder = join(PACKAGE_ROOT, 'rules', kind);
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.json')).sort();
  return names.map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')) as File);
}

const byId = <Item extends { id: string }>(items: Item[]): Record<string, Item> => Object.fromEntries(items.map((item) => [item.id, item]));

export function loadRules(options: LoadOptions = {}): LoadedRules {
  const preset = byId(readKind<Preset>('presets'))[options.preset ?? 'balanced'] as Preset;
  const files = RULE_KINDS.map((kind) => [kind, readKind<{ rules?: Rule[]; conditions?: Record<string, Condition> }>(kind)] as const);
  const active = (rule: Rule): boolean => (rule.presets?.includes(preset.id) ?? true) && !preset.disable?.includes(rule.id);
  const rules = Object.fromEntries(files.map(([kind, list]) => [kind, list.flatMap((file) => file.rules ?? []).filter(active)])) as unknown as RuleSets['rules'];
  const conditions = Object.assign({}, ...files.flatMap(([, list]) => list.map((file) => file.conditions))) as RuleSets['conditions'];
  const vocabularies = readKind<Vocabulary>('vocabularies');
  const grants: Record<string, string[]> = {};
  for (const { id, event } of rules.actions) if (event.type === 'risky') for (const meaning of event.params.askedBy) (grants[meaning] ??= []).push(id);
  const topics = byId(readKind<{ topics: Topic[] }>('topics').flatMap((file) => file.topics));
  const programs = Object.assign({}, ...readKind<Partial<RulebookData>>('actions').map((file) => file.programs)) as RulebookData['programs'];
  const data = { hash: 'unhashed', preset, phrases: indexPhrases(vocabularies), topics, interviews: byId(readKind<InterviewDefinition>('interviews')), grants, programs };
  return { sets: { rules, conditions }, data, vocabularies };
}

/** The rules, ready to run in json-rules-engine. */
export function loadRulebook(options: LoadOptions = {}): Rulebook {
  const { sets, data } = loadRules(options);
  return { ...data, evaluate: interpretedEvaluator(sets) };
}
