// Bundles the command line and the library into packages/compiler/dist/js, and precompiles their messages beside it.
import { readFileSync } from 'node:fs';
import { messageGroups, messageModule, PREBUILT_MESSAGES } from '@askfirst/compiler/render/precompile';
import { build, type BuildOptions } from 'esbuild';
import { replaceFolder } from './replace-folder.ts';

/** Every command loads these, and one file starts much faster than the many that they come as. */
const ALWAYS_LOADED = /^(?:commander|handlebars\/runtime\.js)$/;

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as { dependencies: Record<string, string> };
const isDependency = (path: string): boolean => Object.keys(dependencies).some((name) => `${path}/`.startsWith(`${name}/`));

async function bundle(entry: string, isExternal: (path: string) => boolean, options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    ...{ entryPoints: [`packages/compiler/src/${entry}`], bundle: true, platform: 'node', target: 'node20', ...options, write: false },
    plugins: [{ name: 'dependencies', setup: (bundler) => bundler.onResolve({ filter: /^[^.]/ }, ({ path }) => (isExternal(path) ? { external: true } : undefined)) }],
  });
  return outputFiles[0]?.text ?? '';
}

// One CommonJS file, in which a module and the dependencies that it requires start only when it is first imported.
const cli = await bundle('cli/main.ts', (path) => isDependency(path) && !ALWAYS_LOADED.test(path), {
  ...{ format: 'cjs', minifyWhitespace: true, minifySyntax: true, lineLimit: 500 },
  define: { 'import.meta.url': 'moduleUrl' },
  banner: { js: "'use strict';\nconst moduleUrl = require('node:url').pathToFileURL(__filename).href;" },
});
replaceFolder('packages/compiler/dist/js', new Map([['cli.cjs', cli], ['index.js', await bundle('index.ts', isDependency, { format: 'esm' })]]));
replaceFolder(PREBUILT_MESSAGES, new Map(messageGroups().map((group) => [`${group}.cjs`, messageModule(group)])));
