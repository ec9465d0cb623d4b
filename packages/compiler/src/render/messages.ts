import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createRenderer } from '@askfirst/engine/runtime/renderer';
import { TEMPLATE_HELPERS } from '@askfirst/engine/runtime/template-helpers';
import Handlebars from 'handlebars';
import { PACKAGE_ROOT } from '../package-root.ts';

const FOLDER = join(PACKAGE_ROOT, 'templates', 'messages');

export const COMPILE_OPTIONS: CompileOptions = {
  strict: true,
  noEscape: true,
  preventIndent: true,
  knownHelpersOnly: true,
  knownHelpers: Object.fromEntries([...Object.keys(TEMPLATE_HELPERS), 'say'].map((name) => [name, true])),
};

export const messageGroups = (): readonly string[] => readdirSync(FOLDER).map((name) => basename(name, '.hbs')).sort();

/** The templates of one file in `templates/messages/`, by message id. */
export function readMessageGroup(group: string): ReadonlyMap<string, hbs.AST.Program> {
  const file = join(FOLDER, `${group}.hbs`);
  if (!existsSync(file)) return new Map();
  const blocks = Handlebars.parse(readFileSync(file, 'utf8').replaceAll('\r\n', '\n')).body.filter(({ type }) => type === 'DecoratorBlock');
  return new Map((blocks as hbs.AST.DecoratorBlock[]).map(({ params, program }) => [`${group}.${(params[0] as hbs.AST.StringLiteral).value}`, program]));
}

const groups = new Map<string, ReadonlyMap<string, HandlebarsTemplateDelegate>>();

function templateFor(id: string): HandlebarsTemplateDelegate | undefined {
  const [group = ''] = id.split('.');
  if (!groups.has(group)) groups.set(group, new Map([...readMessageGroup(group)].map(([name, program]) => [name, Handlebars.compile(program, COMPILE_OPTIONS)])));
  return groups.get(group)?.get(id);
}

export const { say, render } = createRenderer(templateFor);
