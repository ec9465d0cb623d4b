import { createRenderer } from '@askfirst/engine/runtime/renderer';
import Handlebars from 'handlebars/runtime.js';
import { exportsOf } from '../generate/run.ts';
import { messageModule } from './precompile.ts';

const groups = new Map<string, Readonly<Record<string, TemplateSpecification>>>();

export const { say, render } = createRenderer((id) => {
  const [group = ''] = id.split('.');
  if (!groups.has(group)) groups.set(group, exportsOf(messageModule(group)) as Record<string, TemplateSpecification>);
  const spec = groups.get(group)?.[id];
  return spec && Handlebars.template(spec);
});
