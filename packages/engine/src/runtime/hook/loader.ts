import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { cacheFolder } from './cache-folder.ts';
import { cachedScript } from './code-cache.ts';
import type { fillCache } from './fill-cache.ts';

type Require = (id: string) => unknown;
type Factory = (exports: object, require: Require, module: object) => void;

/** Loads the CommonJS files of a build by their path from `folder`, without Node's resolver and from bytecode where there is some. */
export function createLoader(folder: string, nodeRequire: Require): Require {
  const cache = process.env['ASKFIRST_CODE_CACHE'] === '0' ? undefined : cacheFolder(folder);
  const modules = new Map<string, { exports: unknown }>();

  function fill(entry: string, source: string, filename: string): Script | undefined {
    try {
      return (nodeRequire('./fill-cache.cjs') as { fillCache: typeof fillCache }).fillCache(entry, source, filename);
    } catch {
      return undefined;
    }
  }

  function compile(path: string): Factory {
    const filename = `askfirst/${path}`;
    const source = `(function(exports,require,module){${readFileSync(`${folder}/${path}`, 'utf8')}\n})`;
    const entry = cache && `${cache}/code/${path.replaceAll('/', '-')}-${process.versions.v8}-${process.arch}`;
    const script = entry ? (cachedScript(entry, source, filename) ?? fill(entry, source, filename)) : undefined;
    return (script ?? new Script(source, { filename })).runInThisContext() as Factory;
  }

  return function load(id: string): unknown {
    const known = modules.get(id);
    if (known) return known.exports;
    const module = { exports: id.startsWith('./') ? {} : nodeRequire(id) };
    const factory = id.startsWith('./') ? compile(id.slice(2)) : undefined;
    // Known before it runs, since chunks may require each other.
    modules.set(id, module);
    factory?.(module.exports as object, load, module);
    return module.exports;
  };
}
