// Bundles the hook's own code into packages/engine/dist/hook, as CommonJS split at each dynamic import.
import { say } from '@askfirst/compiler/render/messages';
import { transform } from 'esbuild';
import { build } from 'rolldown';
import { replaceFolder } from './replace-folder.ts';

/** `hook.cjs` and `askfirst.cjs` load the others by name. */
const ENTRIES = { hook: 'main', askfirst: 'script-main', run: 'run', 'fill-cache': 'fill-cache', checkpoint: 'checkpoint' };

const define = { LAST_RESORT: JSON.stringify(say('state.last-resort')), NO_ENGINE: JSON.stringify(say('relay.no-engine')), LOAD_MODULE: 'require' };
const files = new Map<string, string>();

for (const [name, source] of Object.entries(ENTRIES)) {
  // Unlike esbuild, Rolldown splits CommonJS, and leaves in a chunk what every path to an import has loaded already.
  const { output } = await build({
    input: { [name]: `packages/engine/src/runtime/hook/${source}.ts` },
    ...{ platform: 'node', write: false, preserveEntrySignatures: 'allow-extension', resolve: { mainFields: ['module', 'main'] } },
    output: { format: 'cjs', strict: true, dynamicImportInCjs: false, entryFileNames: '[name].cjs', chunkFileNames: '[name].cjs' },
  });
  for (const chunk of output.filter((file) => file.type === 'chunk')) {
    files.set(chunk.fileName, (await transform(chunk.code, { format: 'cjs', target: 'node20', minify: true, lineLimit: 2000, legalComments: 'eof', define })).code);
  }
}
replaceFolder('packages/engine/dist/hook', files);

// OpenCode's plugin stays readable, since it is committed to projects and runs with no step of trust.
const plugin = await build({ input: 'packages/engine/src/runtime/opencode/plugin.ts', platform: 'node', write: false, output: { format: 'esm' } });
replaceFolder('packages/engine/dist/opencode', new Map([['plugin.js', (await transform(plugin.output[0].code, { format: 'esm' })).code]]));
