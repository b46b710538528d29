const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const dist = join(__dirname, '../dist');
const filename = join(dist, 'main.cjs');

/** The build leaves V8's code cache here. Any other Node than the one that built it compiles the source instead. */
const cacheFile = join(dist, `main.${process.version}-${process.platform}-${process.arch}.cache`);

const script = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
});

/** A script has no `import()` of its own, so it is lent this file's. */
function main(command, load = (name) => import(`../dist/${name}.js`)) {
  return script.runInThisContext()(require, load, filename).main(command);
}

module.exports = { main, script, cacheFile };
