// Bundles the hook's own code into packages/engine/dist/hook, as CommonJS split at each dynamic import.
import { basename } from 'node:path';
import { say } from '@askfirst/compiler/render/messages';
import { build, transform } from 'esbuild';
import { replaceFolder } from './replace-folder.ts';

// esbuild splits only ES modules, so each chunk is converted afterwards; `import()` then becomes a `require`.
const { outputFiles } = await build({
  entryPoints: { hook: 'packages/engine/src/runtime/hook/main.ts' },
  ...{ bundle: true, splitting: true, format: 'esm', platform: 'node', target: 'node20', write: false, mainFields: ['module', 'main'] },
  ...{ outdir: 'hook', outExtension: { '.js': '.cjs' }, chunkNames: '[name]-[hash]', legalComments: 'eof' },
  define: { LAST_RESORT: JSON.stringify(say('state.last-resort')) },
  minifySyntax: true,
});

const files = new Map<string, string>();
for (const { path, text } of outputFiles) {
  const options = { format: 'cjs', target: 'node20', minify: true, lineLimit: 2000, supported: { 'dynamic-import': false }, define: { LOAD_MODULE: 'require' } } as const;
  files.set(basename(path), (await transform(text, options)).code);
}
replaceFolder('packages/engine/dist/hook', files);
