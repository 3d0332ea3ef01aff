// Asks a real `terraform console` again for each expression in the table that the evaluator is tested against.
// To add an expression, give it any answer and run: node scripts/record-console.js [PROGRAM] [TABLE]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const [program = 'terraform', table = 'test/fixtures/console/terraform.json'] = process.argv.slice(2);
const expressions = Object.keys(JSON.parse(readFileSync(table, 'utf8')).answers);
const cwd = mkdtempSync(join(tmpdir(), 'faultline-console-'));
const env = { ...process.env, CHECKPOINT_DISABLE: '1' };
const run = (command, input) => execFileSync(program, [command], { cwd, env, input, encoding: 'utf8' });

try {
  // The console takes a variable without a value for unknown. Base64 keeps each answer on a line of its own.
  const locals = expressions.map((text, i) => `e${i} = try(base64encode(jsonencode(\n${text}\n)), "!")\n`);
  writeFileSync(join(cwd, 'main.tf'), `variable "unknown" {\ntype = string\n}\nlocals {\n${locals.join('')}}\n`);
  const lines = run('console', `[${expressions.map((_, i) => `local.e${i}`)}]`).match(/^ {2}\S.*/gm);
  const answerIn = (line) => {
    if (!line.includes('"')) return line.includes('sensitive') ? 'sensitive' : 'unknown';
    return line.includes('!') ? 'error' : Buffer.from(line.split('"')[1], 'base64').toString();
  };
  const [, name, version] = /^(\w+) v(\S+)/.exec(run('version'));
  const tool = { name: name === 'OpenTofu' ? 'tofu' : 'terraform', version };
  const answers = Object.fromEntries(expressions.map((text, i) => [text, answerIn(lines[i])]));
  writeFileSync(table, `${JSON.stringify({ tool, answers }, null, 2)}\n`);
} finally {
  rmSync(cwd, { recursive: true });
}
