import { createRequire } from 'node:module';
import type { FactType } from '@askfirst/engine/core/facts/fact';
import { FACTS } from '@askfirst/engine/core/facts/table';
import { byPriority, RULE_KINDS, type Rule, type RuleKind, type RuleSets } from '@askfirst/engine/core/rules/rule';
import type * as Morph from 'ts-morph';
import { literal, toExpressions } from './expressions.ts';

// An `import` would first have Node scan all of ts-morph for the names of its exports.
const { Project, StructureKind, ts, VariableDeclarationKind } = createRequire(import.meta.url)('ts-morph') as typeof Morph;

const TYPES: Readonly<Record<FactType, string>> = { boolean: 'boolean', number: 'number', string: 'string', list: 'string[]', counts: 'Record<string, number>' };

const COMPILER_OPTIONS: Morph.CompilerOptions = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.CommonJS,
  newLine: ts.NewLineKind.LineFeed,
  isolatedModules: true,
  noCheck: true,
  noLib: true,
  types: [],
};

const variable = (declarationKind: Morph.VariableDeclarationKind, name: string, type: string, initializer?: string): Morph.VariableStatementStructure => ({
  kind: StructureKind.VariableStatement,
  declarationKind,
  declarations: [{ name, type, initializer }],
});

function evaluateFunction(sets: RuleSets, kind: RuleKind): Morph.FunctionDeclarationStructure {
  const { Const, Let } = VariableDeclarationKind;
  const rules = (sets.rules[kind] as readonly Rule[]).toSorted(byPriority);
  const { tests, facts, conditions } = toExpressions(rules.map((rule) => rule.conditions), sets.conditions, FACTS[kind]);
  return {
    kind: StructureKind.Function,
    name: 'evaluate',
    parameters: [{ name: 'operators', type: 'Record<string, (fact: any, value: any) => boolean>' }, { name: 'facts', type: 'Record<string, any>' }],
    returnType: 'string[]',
    statements: [
      ...facts.map(({ name, type, initializer }) => variable(Const, name, TYPES[type], initializer)),
      // A named condition runs at most once, and only if a rule gets as far as asking.
      ...conditions.flatMap(({ name, initializer }) => [
        variable(Let, `${name}Met`, 'boolean | undefined'),
        variable(Const, name, '() => boolean', `() => (${name}Met ??= ${initializer})`),
      ]),
      variable(Const, 'fired', 'string[]', '[]'),
      // As JSON text, a rule that does not fire costs a hook one string to scan and no object to compile.
      ...rules.map(({ id, description, event }, at) => `if (${tests[at]}) fired.push(${literal(JSON.stringify({ id, description, event }))});`),
      'return fired;',
    ],
  };
}

/** Each kind's rules as a CommonJS module with no imports: `module.exports = (CUSTOM_OPERATORS) => (facts) => Fired[]`. */
export function generateRules(sets: RuleSets): Record<RuleKind, string> {
  const project = new Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true, compilerOptions: COMPILER_OPTIONS });
  const expression = '(operators: any) => (facts: any) => evaluate(operators, facts).map((rule) => JSON.parse(rule))';
  // One structure a file: every later edit would have ts-morph parse the whole file again.
  const files = RULE_KINDS.map((kind) => {
    const file = project.createSourceFile(`${kind}.ts`, { statements: [evaluateFunction(sets, kind), { kind: StructureKind.ExportAssignment, expression }] });
    return [kind, file] as const;
  });
  const modules = files.map(([kind, file]) => [kind, file.getEmitOutput().getOutputFiles().map((output) => output.getText()).join('')]);
  return Object.fromEntries(modules) as Record<RuleKind, string>;
}
