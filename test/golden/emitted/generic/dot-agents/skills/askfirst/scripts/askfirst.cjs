// <!-- askfirst:generated from the rules: edit those, not this file. -->

// Runs the agent's askfirst commands in a host that has no hooks. It needs only Node: the engine is in .askfirst/dist.
const { existsSync } = require('node:fs');
const { dirname, join } = require('node:path');

// The search ends at the top of a git checkout.
function engineAbove(folder) {
  const engine = join(folder, '.askfirst', 'dist', 'askfirst.cjs');
  if (existsSync(engine)) return engine;
  return existsSync(join(folder, '.git')) || dirname(folder) === folder ? undefined : engineAbove(dirname(folder));
}

const engine = engineAbove(process.cwd()) ?? engineAbove(__dirname);
if (engine) require(engine);
else {
  console.error("askfirst's script cannot load .askfirst/dist. Tell the user to run `askfirst install`, and ask your questions in plain text.");
  process.exitCode = 1;
}
