// Bundles the command line and the library into packages/compiler/dist/js. The published dependencies stay outside the bundle.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { replaceFolder } from './replace-folder.ts';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as { dependencies: Record<string, string> };
const { outputFiles } = await build({
  entryPoints: { cli: 'packages/compiler/src/cli/main.ts', index: 'packages/compiler/src/index.ts' },
  ...{ bundle: true, splitting: true, format: 'esm', platform: 'node', target: 'node20', write: false, outdir: 'js' },
  external: Object.keys(dependencies),
});
replaceFolder('packages/compiler/dist/js', new Map(outputFiles.map(({ path, text }) => [basename(path), text])));
