import { createRenderer, type Renderer } from '../renderer.ts';
import type { Dist } from './compiled.ts';

export const compiledRenderer = (dist: Dist): Renderer => createRenderer((group) => dist.load(`messages/${group}.cjs`));
