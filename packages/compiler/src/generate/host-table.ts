import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TEMPLATE_HELPERS } from '@askfirst/engine/runtime/template-helpers';
import Handlebars from 'handlebars';
import { withLf } from '../bundle/layout.ts';
import type { Target } from '../bundle/targets/target.ts';
import { PACKAGE_ROOT } from '../package-root.ts';

const GENERATED = /(?<=<!-- generated: hosts -->\n)[^]*?(?=<!-- end generated -->)/;

function viewOf({ host: { id, capabilities, facts }, signs, skillsFolder, settingsFiles, plugin }: Target): object {
  const hookFiles = plugin ? [plugin.file('project')] : settingsFiles('project');
  return { id, name: facts.name, ran: facts.ran ?? null, ...facts.has, ...capabilities, tool: capabilities.questionTool ?? null, signs, skillsFolder, hookFiles };
}

/** The text of `docs/hosts.md`, with its tables written afresh from the hosts' descriptors. */
export function withHostTables(page: string, targets: readonly Target[]): string {
  if (!GENERATED.test(page)) throw new Error('the page has no marks for the generated tables');
  const template = Handlebars.compile(withLf(readFileSync(join(PACKAGE_ROOT, 'templates', 'docs', 'host-tables.hbs'), 'utf8')), { strict: true, noEscape: true });
  return page.replace(GENERATED, () => template({ hosts: targets.map(viewOf) }, { helpers: TEMPLATE_HELPERS }));
}
