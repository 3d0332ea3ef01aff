// What `run` adds after the apply: the time from the end of a stand-in for Terraform, which replays a run, to our own.
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BIN, freshHome, node, nodeWith, race, reportRatio } from './measure.js';

const EVIDENCE = /(\.tfstate(\.backup)?|plan\.json|\.txt|\.log)$/;

export function afterApply(name, recorded) {
  const top = mkdtempSync(join(tmpdir(), 'faultline-bench-'));
  const [cwd, terraform, ended] = ['root', 'terraform', 'ended'].map((part) => join(top, part));
  cpSync(recorded, cwd, { recursive: true, filter: (path) => !EVIDENCE.test(path) });
  const script = `#!/bin/sh
    cat "$RECORDED/apply.txt"; cat "$RECORDED/debug.log" >> "$TF_LOG_PATH"
    cp "$RECORDED/terraform.tfstate" .; "$NODE" -p 'Date.now()' > "${ended}"`;
  writeFileSync(terraform, script, { mode: 0o755 });
  const plan = ['tfplan', 'plan.json'].map((file) => join(recorded, file)).find(existsSync);

  function run() {
    cpSync(join(recorded, 'terraform.tfstate.backup'), join(cwd, 'terraform.tfstate'));
    const env = { ...freshHome(), CI: '', GITHUB_ACTIONS: '', RECORDED: recorded, NODE: process.execPath };
    const { stderr } = nodeWith({ cwd, env }, BIN, 'run', '--', terraform, 'apply', plan);
    if (!/Why \(confirmed\)[^]*is kept in the history/.test(stderr)) throw new Error(`It was not explained: ${stderr}`);
    return { ms: Date.now() - Number(readFileSync(ended, 'utf8')) };
  }
  try {
    const times = race(3, run, () => node(BIN, 'diagnose', recorded));
    reportRatio(`run, after the apply: ${name}`, times, 1.5, 'diagnose');
  } finally {
    rmSync(top, { recursive: true });
  }
}
