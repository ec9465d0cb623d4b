import { SCAN_MEANINGS, type ScanRules } from '@askfirst/engine/core/notes/related';
import { RULE_KINDS, type RuleSets } from '@askfirst/engine/core/rules/rule';
import { indexPhrases } from '@askfirst/engine/core/text/phrases';
import { interpretedEvaluator } from '@askfirst/engine/evaluators/interpreted';
import { readRuleFile } from './rule-file.ts';
import { ruleLayers } from './sources.ts';

/**
 * The little of the shipped rules that a scan of the specs needs: a few vocabularies, and the thresholds that set its numbers under every preset.
 * Loading and checking them all costs more than scanning a thousand specs.
 */
export function shippedScanRules(): ScanRules {
  const wanted = ruleLayers(undefined, undefined).flatMap(({ files }) => files).filter(({ file }) => /\/(keywords|notes|related)\.json$/.test(file));
  const files = wanted.map((file) => readRuleFile(file, true));
  const vocabularies = files.flatMap(({ kind, content }) =>
    kind === 'vocabularies' ? [{ language: content.language, phrases: Object.fromEntries(SCAN_MEANINGS.map((name) => [name, content.phrases?.[name] ?? []])) }] : [],
  );
  const thresholds = files.flatMap((file) => (file.kind === 'thresholds' ? (file.content.rules ?? []) : []));
  const rules = Object.fromEntries(RULE_KINDS.map((kind) => [kind, kind === 'thresholds' ? thresholds : []])) as unknown as RuleSets['rules'];
  return { phrases: indexPhrases(vocabularies), evaluate: interpretedEvaluator({ rules, conditions: {} }) };
}
