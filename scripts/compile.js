// Runs the built command on the examples, which leaves compiled code beside its files; see electron/cli/compiled.ts.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const RUNS = [
  ['diagnose', 'examples/feature-flags'],
  ['report', 'examples/feature-flags'],
  ['review', 'examples/weekly-release'],
];

export function compile(directory) {
  writeFileSync(join(directory, 'package.json'), '{ "type": "commonjs" }\n');
  const env = { ...process.env, FAULTLINE_BUILDING: '1', FAULTLINE_HOME: join(directory, 'no-history') };
  for (const args of RUNS) {
    const { status, stderr } = spawnSync(process.execPath, [join(directory, 'faultline.js'), ...args], { env });
    if (status !== 0 && status !== 2) throw new Error(`faultline ${args.join(' ')} failed: ${stderr}`);
  }
}
