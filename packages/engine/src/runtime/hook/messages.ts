import Handlebars from 'handlebars/runtime.js';
import { createRenderer, type Renderer } from '../renderer.ts';
import type { Dist } from './compiled.ts';

/** Renders from the precompiled templates of a build, loading only the groups that are used. */
export function compiledRenderer(dist: Dist): Renderer {
  return createRenderer((id) => {
    const [group = ''] = id.split('.');
    const spec = (dist.load(`messages/${group}.cjs`) as Record<string, TemplateSpecification>)[id];
    return spec && Handlebars.template(spec);
  });
}
