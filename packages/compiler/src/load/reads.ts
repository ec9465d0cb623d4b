import { COSTLY_FACTS } from '@askfirst/engine/core/facts/project';
import { RULE_KINDS, type Condition, type RuleSets } from '@askfirst/engine/core/rules/rule';

/** The costly facts that the active rules read, directly or through named conditions. The engine measures no others. */
export function costlyFactsIn({ rules, conditions }: RuleSets): readonly string[] {
  const [facts, named] = [new Set<string>(), new Set<string>()];
  function visit(condition: Condition | undefined): void {
    if (condition === undefined) return;
    if ('all' in condition) condition.all.forEach(visit);
    else if ('any' in condition) condition.any.forEach(visit);
    else if ('not' in condition) visit(condition.not);
    else if ('fact' in condition) {
      facts.add(condition.fact);
      if (typeof condition.value === 'object' && 'fact' in condition.value) facts.add(condition.value.fact);
    } else if (!named.has(condition.condition)) {
      named.add(condition.condition);
      visit(conditions[condition.condition]);
    }
  }
  for (const kind of RULE_KINDS) for (const rule of rules[kind]) visit(rule.conditions);
  return COSTLY_FACTS.filter((fact) => facts.has(fact));
}
