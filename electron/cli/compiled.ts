// A small run is mostly the time to compile the program, so the build keeps V8's compiled code beside each file.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

/** V8 trusts what it is given, so only the very program that compiled it gets it back. */
const NODE = `${process.version}-${process.platform}-${process.arch}-${statSync(process.execPath).size}`;

function keptIn(cache: string): Buffer | undefined {
  return statSync(cache, { throwIfNoEntry: false }) && readFileSync(cache);
}

// A command ends within seconds, so code that is optimised sooner beats code that is optimised further.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');

const { extensions } = createRequire(import.meta.url);
const plain = extensions['.js'];

extensions['.js'] = (module, filename) => {
  if (dirname(filename) !== import.meta.dirname) return plain(module, filename);
  const cache = `${filename}.${NODE}.cache`;
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
  const script = new Script(source, { filename, cachedData: keptIn(cache) });
  // Only at its end does it hold all the functions that a run has needed.
  if (process.env.FAULTLINE_BUILDING) process.on('exit', () => writeFileSync(cache, script.createCachedData()));
  script.runInThisContext()(module.exports, createRequire(filename), module, filename, dirname(filename));
};
