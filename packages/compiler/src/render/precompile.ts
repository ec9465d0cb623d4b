import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { fingerprint } from '@askfirst/engine/core/text/plain';
import { readText } from '@askfirst/engine/runtime/decode-text';
import { TEMPLATE_HELPERS } from '@askfirst/engine/runtime/template-helpers';
import type Handlebars from 'handlebars';
import { PACKAGE_ROOT } from '../package-root.ts';

const FOLDER = join(PACKAGE_ROOT, 'templates', 'messages');

/** Where the package's build keeps each group precompiled. */
export const PREBUILT_MESSAGES: string = join(PACKAGE_ROOT, 'packages', 'compiler', 'dist', 'messages');

export const COMPILE_OPTIONS: CompileOptions = {
  strict: true,
  noEscape: true,
  preventIndent: true,
  knownHelpersOnly: true,
  knownHelpers: Object.fromEntries([...Object.keys(TEMPLATE_HELPERS), 'say'].map((name) => [name, true])),
};

export const messageGroups = (): readonly string[] => readdirSync(FOLDER).map((name) => basename(name, '.hbs')).sort();

/** Handlebars passes each helper its place in the template, which is most of the code and which only its error messages use. */
const withoutLocations = (code: string): string => code.replace(/,"loc":\{"start":\{[^{}]*\},"end":\{[^{}]*\}\}/g, '');

function precompile(group: string, source: string): string {
  const handlebars = createRequire(import.meta.url)('handlebars') as typeof Handlebars;
  const blocks = handlebars.parse(source).body.filter(({ type }) => type === 'DecoratorBlock') as hbs.AST.DecoratorBlock[];
  const specs = blocks.map(({ params, program }) => {
    const id = `${group}.${(params[0] as hbs.AST.StringLiteral).value}`;
    return `${JSON.stringify(id)}: ${withoutLocations(String(handlebars.precompile(program, structuredClone(COMPILE_OPTIONS))))}`;
  });
  return `module.exports = {\n${specs.join(',\n')}\n};\n`;
}

/** One file of `templates/messages/` as a CommonJS module of templates by message id. Only one that was edited since the build loads the compiler. */
export function messageModule(group: string): string {
  const source = readText(join(FOLDER, `${group}.hbs`)) ?? '';
  const head = `// ${fingerprint(source + JSON.stringify(COMPILE_OPTIONS))}\n`;
  const prebuilt = readText(join(PREBUILT_MESSAGES, `${group}.cjs`));
  return prebuilt?.startsWith(head) ? prebuilt : head + precompile(group, source);
}
