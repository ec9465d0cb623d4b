import { createRenderer } from '@askfirst/engine/runtime/renderer';
import { exportsOf } from '../generate/run.ts';
import { messageModule } from './precompile.ts';

export const { say, render } = createRenderer((group) => exportsOf(messageModule(group)));
