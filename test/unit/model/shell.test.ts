// The live tests type these into bash, zsh and PowerShell. cmd runs only on Windows.
import { expect, test } from 'vitest';
import { command, formatCommand } from '../../../shared/model/command.ts';
import { say } from '../../../shared/model/text.ts';

const legacy = (line: string) => `& { $PSNativeCommandArgumentPassing = 'Legacy'; ${line} }`;

test.each([
  ['posix', '=a', `x '=a' > f`],
  ['posix', `a["it's"]`, String.raw`x 'a["it'\''s"]' > f`],
  ['powershell', 'a.b', 'x a.b > f'],
  ['powershell', '-target=a.b', `x '-target=a.b' > f`],
  ['powershell', 'a["k"]', legacy(String.raw`x 'a[\"k\"]' > f`)],
  ['cmd', 'a["k"]', String.raw`x "a[\"k\"]" > f`],
  ['cmd', 'a["k&l"]', String.raw`x ^"a[\^"k^&l\^"]^" > f`],
])('%s: %s', (shell, foreign, line) => {
  expect(formatCommand(command('other', say`x ${{ foreign }} > f`), shell)).toBe(line);
});
